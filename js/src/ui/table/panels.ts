import type { FunctionComponent } from "preact";
import { IdeaPage } from "../coach/Ideas";
import { Practice } from "../coach/Practice";
import { ShowMe } from "../coach/ShowMe";
import { Editor } from "../editor/Editor";
import { Invite } from "../guests/Invite";
import { CardsOut } from "../panels/CardsOut";
import {
  ConfirmLeave,
  ConfirmNewMatch,
  ConfirmResign,
  ConfirmWarning,
  Resume,
} from "../panels/Confirm";
import { Help } from "../panels/Help";
import { LastTrick } from "../panels/LastTrick";
import { Menu } from "../panels/Menu";
import { Options } from "../panels/Options";
import { PastMatches } from "../panels/PastMatches";
import { DealResult, Scores } from "../panels/ScoreSheet";
import { Standing } from "../panels/Standing";
import { Statistics } from "../panels/Statistics";
import { Lines } from "../timeline/Lines";
import { NoteEditor } from "../timeline/Notes";
import type { PanelName } from "../workspace/context";

export const PANELS: Record<PanelName, FunctionComponent> = {
  menu: Menu,
  options: Options,
  invite: Invite,
  lines: Lines,
  note: NoteEditor,
  editor: Editor,
  help: Help,
  statistics: Statistics,
  pastMatches: PastMatches,
  practice: Practice,
  idea: IdeaPage,
  showMe: ShowMe,
  scores: Scores,
  lastTrick: LastTrick,
  cardsOut: CardsOut,
  resign: ConfirmResign,
  leave: ConfirmLeave,
  warning: ConfirmWarning,
  newMatch: ConfirmNewMatch,
  resume: Resume,
  sheet: DealResult,
  standing: Standing,
};
