/** What `htmlPage` put into this page. */
export function embeddedData<Data>(): Data {
  return JSON.parse(document.getElementById("data")?.textContent ?? "") as Data;
}
