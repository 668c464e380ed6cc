import { jsonText } from "../../text/printable.js";

/** A class that the Run button can start. */
export interface Launch {
  readonly mainClass: string;
  readonly args: readonly string[];
}

/**
 * What makes a folder a project in Eclipse, IntelliJ and VS Code, with the first launch as the usual one. Each has to leave out
 * the hidden folders, since the grader's holds Java files of its own.
 */
export function projectFiles(project: string, launches: readonly Launch[]): Record<string, string> {
  const name = xml(project);
  const files: Record<string, string> = {
    ".project": document(`<projectDescription>
  <name>${name}</name>
  <buildSpec><buildCommand><name>org.eclipse.jdt.core.javabuilder</name></buildCommand></buildSpec>
  <natures><nature>org.eclipse.jdt.core.javanature</nature></natures>
</projectDescription>`),
    ".classpath": document(`<classpath>
  <classpathentry kind="src" path="" including="**/*.java" excluding=".*/"/>
  <classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>
  <classpathentry kind="output" path="bin"/>
</classpath>`),
    ".settings/org.eclipse.core.resources.prefs": "eclipse.preferences.version=1\nencoding/<project>=UTF-8\n",
    ".idea/modules.xml": document(`<project version="4">
  <component name="ProjectModuleManager">
    <modules><module fileurl="file://$PROJECT_DIR$/.idea/maze.iml" filepath="$PROJECT_DIR$/.idea/maze.iml"/></modules>
  </component>
</project>`),
    ".idea/maze.iml": document(`<module type="JAVA_MODULE" version="4">
  <component name="NewModuleRootManager">
    <output url="file://$MODULE_DIR$/bin"/>
    <exclude-output/>
    <content url="file://$MODULE_DIR$">
      <sourceFolder url="file://$MODULE_DIR$" isTestSource="false"/>
      <excludeFolder url="file://$MODULE_DIR$/.mazegrade"/>
    </content>
    <orderEntry type="inheritedJdk"/>
    <orderEntry type="sourceFolder" forTests="false"/>
  </component>
</module>`),
    ".vscode/launch.json": jsonText({
      version: "0.2.0",
      configurations: launches.map(({ mainClass, args }) => {
        return { type: "java", name: mainClass, request: "launch", mainClass, projectName: project, args };
      }),
    }),
  };
  for (const { mainClass, args } of launches) {
    const [main, words] = [xml(mainClass), xml(args.map(quoted).join(" "))];
    files[`.settings/${mainClass}.launch`] =
      document(`<launchConfiguration type="org.eclipse.jdt.launching.localJavaApplication">
  <stringAttribute key="org.eclipse.jdt.launching.MAIN_TYPE" value="${main}"/>
  <stringAttribute key="org.eclipse.jdt.launching.PROGRAM_ARGUMENTS" value="${words}"/>
  <stringAttribute key="org.eclipse.jdt.launching.PROJECT_ATTR" value="${name}"/>
  <listAttribute key="org.eclipse.debug.ui.favoriteGroups"><listEntry value="org.eclipse.debug.ui.launchGroup.run"/></listAttribute>
</launchConfiguration>`);
    files[`.idea/runConfigurations/${mainClass}.xml`] = document(`<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="${main}" type="Application" factoryName="Application">
    <option name="MAIN_CLASS_NAME" value="${main}"/>
    <option name="PROGRAM_PARAMETERS" value="${words}"/>
    <module name="maze"/>
    <method v="2"><option name="Make" enabled="true"/></method>
  </configuration>
</component>`);
  }
  return files;
}

function document(body: string): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${body}\n`;
}

function xml(text: string): string {
  return text.replace(/[&<>"\n\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function quoted(argument: string): string {
  return /^[\w./-]+$/.test(argument) ? argument : `"${argument.replaceAll('"', '\\"')}"`;
}
