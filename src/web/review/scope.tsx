import type { JSX } from "preact";
import { allOf, counted } from "../../text/words.js";
import type { PanelProps, Scope } from "./marking.js";

/** Whom the next decision is for, where that could be more than the student on the screen. */
export function ScopeChoice({ marking, screen: { id, name, mates, cluster } }: PanelProps): JSX.Element | null {
  if (mates.length === 0 && !cluster) return null;
  const choice = (scope: Scope, label: string): JSX.Element => (
    <label>
      <input type="radio" name="scope" checked={marking.scope === scope} onChange={() => marking.setScope(scope)} />
      {label}
    </label>
  );
  return (
    <section aria-label="Decide for" class={marking.scope === "together" ? "together" : ""}>
      <h2>Decide for</h2>
      {choice("group", mates.length > 0 ? `the group: ${allOf([name, ...mates.map((mate) => mate.name)])}` : name)}
      {mates.length > 0 && choice("one", `${name} alone`)}
      {mates.length > 0 && (
        <p class="row">
          {mates.map((mate) => (
            <button type="button" class="link" key={mate.id} onClick={() => marking.go(() => mate.id)}>
              Look at {mate.name}
            </button>
          ))}
        </p>
      )}
      {cluster && choice("together", `the ${counted(marking.together.length, "student")} ticked here (A)`)}
      {cluster && (
        <>
          <p class="quiet">{cluster.title}</p>
          <ul class="members">
            {cluster.members.map((member) => (
              <li key={member.id}>
                <input
                  type="checkbox"
                  aria-label={`Include ${member.name}`}
                  checked={marking.together.includes(member.id)}
                  disabled={member.id === id || !marking.looked.has(member.id)}
                  onChange={() => marking.toggleMember(member.id)}
                />
                <button
                  type="button"
                  class="link"
                  aria-current={member.id === id}
                  onClick={() => marking.go(() => member.id)}
                >
                  {member.name}
                </button>
                <span class="quiet">
                  {marking.looked.has(member.id)
                    ? `${member.score ?? "-"}${member.status === "review" ? ", open" : ""}`
                    : "not looked at"}
                </span>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
