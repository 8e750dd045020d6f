// The script of an exercise that marks itself, whose page is written by export/exercise_page.py.

import { AnswerKeyModel } from "../connection/exerciseModel";
import type { AnswerKey } from "../connection/protocol";
import { loadWidget, main, showStartError, unpack } from "../pages/contents";
import { fitFrameTo, followTheme } from "../pages/frame";

async function start(): Promise<void> {
  followTheme();
  const { bundle, ...key } = await unpack<AnswerKey & { bundle: string }>("exercise");
  (await loadWidget(bundle))(new AnswerKeyModel(key));
  fitFrameTo(main);
}

start().catch(showStartError);
