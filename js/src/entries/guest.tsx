/** The page that a guest's link or an audience's opens. */
import { type ComponentChild, render } from "preact";
import { joinTable } from "../ui/guests/guestPage";
import { Screen } from "../ui/guests/screens";
import { CodeForm, joinAudience } from "../ui/room/phonePage";

const INCOMPLETE =
  "Its last part did not arrive. If you have just logged in, open the same link again. If you are in a class, type its code below.";
/** Anything much longer than an audience's code is what is left of a guest's token. */
const LONGEST_CODE = 12;

function show(page: ComponentChild): void {
  render(
    <main>
      <style>{STYLES}</style>
      {page}
    </main>,
    document.body,
  );
}

// A link that was copied out of a sentence may have gained a full stop or a bracket.
const token = /[0-9a-f]{32}/.exec(location.hash.toLowerCase())?.[0];
// A typed code may have capitals, spaces or hyphens.
const code = location.hash.toLowerCase().replace(/%[0-9a-f]{2}|[^a-z0-9]/g, "");

// Another link to the same server differs only after the "#", which loads nothing.
addEventListener("hashchange", () => location.reload());
if (token) joinTable(token, show);
else if (code && code.length <= LONGEST_CODE) joinAudience(code, show);
else {
  // A login page on the way, such as JupyterHub's, drops all that follows the "#".
  show(
    <Screen title="Open your link once more" text={INCOMPLETE}>
      <CodeForm />
    </Screen>,
  );
}
