// Written by scripts/browser_types.py.
declare namespace Comet {
  type Command = Sit | SetSeat | RemoveSeat | AddSeat | SetRules | Play | Proceed | Plan | CallComet | Look | SetPace | Pause | StandIn | AskForSeat | Answer | Ping;
  type Outgoing = Update | Notice | Advice;
  type Pace = "slow" | "normal" | "fast" | "tap";
  interface AddSeat { type: "add_seat"; }
  interface Advice { step: string; moves: Array<AdvisedMove>; why: string; exact: boolean; type: "advice"; }
  interface AdvisedMove { move: string; win_chance: number; margin: number; }
  interface Answer { type: "answer"; request: number; agree: boolean; }
  interface AskForSeat { type: "ask_for_seat"; seat: number; name?: string | null; }
  interface CallComet { type: "call_comet"; }
  interface DecisionPicture { after_moves: number; verdict: "best" | "fine" | "inaccuracy" | "mistake" | "blunder"; points_lost: number; gap: string; exact: boolean; played: WorthPicture; rival: WorthPicture | null; remark: string; why: string; hindsight: string | null; }
  interface Dispute { question: string; answer: string; reason: string; }
  interface HandLeft { cards: Array<string>; points: number; arithmetic: string; }
  interface HandPicture { seat: number; cards: Array<string>; moves: Array<string>; runs: Record<string, RunPicture>; }
  interface ImportedPad { code: string; rules_assumed: boolean; warnings: Array<string>; }
  interface Invitation { shared: boolean; may_share: boolean; links: Array<Link>; }
  interface LessonFrame { round: RoundPicture; events: number; title: string; text: string; prompt: string; waits: boolean; open_hands: Array<Array<string>> | null; }
  interface LessonReel { seats: Array<SeatPicture>; log: Array<LogEntry>; frames: Array<LessonFrame>; }
  interface Link { address: string; url: string; qr: string; }
  interface ListedMatch { id: string; code: string; seat: number | null; updated: number; summary: Summary | null; }
  interface ListedPad { code: string; updated: number; title: string; names: Array<string>; totals: Array<number>; }
  interface ListedPuzzle { number: number; id: string; grade: string; length: number; }
  interface LogEntry { number: number; kind: "played" | "passed" | "drew" | "blocked" | "out"; seat: number; card: string | null; pile: number; text: string; spoken: string; }
  interface Look { type: "look"; seat?: number | null; }
  interface MatchCost { id: string; updated: number; decisions: number; points_lost: number; }
  interface MatchPicture { id: string; names: Array<string>; round_number: number; totals: Array<number>; progress: Array<Array<number>>; winners: Array<number>; }
  interface MatchToReview { names: Array<string>; seat: number; rounds: number; house_rules: Array<string>; assisted: boolean; }
  interface NewTable { code: string; }
  interface Notice { type: "refused" | "stale" | "closed" | "pong"; text: string; }
  interface OpenedRecord { id: string; }
  interface PadNews { pad: PadPicture | null; gone: boolean; }
  interface PadPicture { code: string; revision: number; mine: boolean; rules: Rules; house_rules: Array<string>; names: Array<string>; seats: Array<SeatPicture>; dealer: number; starter: number; rounds: Array<ResultPicture>; progress: Array<Array<number>>; totals: Array<number>; verdict: string | null; }
  interface Pause { type: "pause"; paused: boolean; }
  interface PilePicture { cards: Array<string>; needed: string | null; stopped: string | null; }
  interface Ping { type: "ping"; }
  interface Plan { type: "plan"; seat: number; comet?: "ask" | "save" | "play" | null; pile?: 0 | 1 | "ask" | null; autoplay?: boolean | null; }
  interface PlanPicture { comet: "ask" | "save" | "play" | null; pile: 0 | 1 | "ask"; autoplay: boolean; move: string | null; }
  interface Play { type: "play"; step: string; move: string; }
  interface Proceed { type: "start" | "next" | "ready" | "deal" | "undo" | "again" | "hint"; step: string; }
  interface PuzzleReply { reel: LessonReel; outcome: "open" | "solved" | "refuted"; answer: string | null; }
  interface RemoveSeat { type: "remove_seat"; seat: number; }
  interface Replay { seats: Array<SeatPicture>; totals: Array<number>; frames: Array<ReplayFrame>; log: Array<LogEntry>; }
  interface ReplayFrame { round: RoundPicture; hands: Array<Array<string>>; stock: Array<string>; told: number; }
  interface RequestPicture { id: number; text: string; mine: boolean; to_answer: boolean; }
  interface ResultPicture { winner: number; points: number; hands: Array<HandLeft>; }
  interface Results { unaided: Array<Standing>; helped: Array<Standing>; costs: Array<MatchCost>; to_review: number; }
  interface ReviewPicture { deal: string; summary: string; points_lost: number; decisions: Array<DecisionPicture>; swings: Array<SwingPicture>; }
  interface RoundPicture { dealer: number; turn: number; lead_pile: number | null; piles: Array<PilePicture>; blocked: boolean; hand_sizes: Array<number>; stock: number | null; gone: Array<string> | null; hand: HandPicture | null; result: ResultPicture | null; }
  interface RoundSum { result: ResultPicture; barred: Record<string, string>; refusal: string | null; }
  interface Rules { players: number; target: number | null; rounds: number | null; comet_points: number; sequences: number; stock: number; runs: boolean; first_lead: "rotate" | "cut"; open_stack: boolean; }
  interface RulesInWords { sections: Array<Section>; house_rules: Array<string>; bots: Record<string, string>; }
  interface RunPicture { cards: Array<string>; own: Array<string>; text: string; }
  interface SeatPicture { name: string | null; bot: string | null; mine: boolean; away: boolean; stand_in: boolean; ready: boolean; }
  interface SeatSetup { name?: string | null; bot?: string | null; }
  interface Section { title: string; paragraphs: Array<string>; }
  interface SetPace { type: "pace"; pace: "slow" | "normal" | "fast" | "tap"; }
  interface SetRules { type: "set_rules"; rules: Rules; hints: boolean; }
  interface SetSeat { type: "set_seat"; seat: number; bot?: string | null; }
  interface Setup { rules: Rules; seats: Array<SeatSetup>; starter?: number | null; pace?: "slow" | "normal" | "fast" | "tap"; hints?: boolean; autoplay?: boolean; }
  interface Sit { type: "sit"; name: string; seated?: number; }
  interface StandIn { type: "stand_in"; seat: number; }
  interface Standing { opponents: string; matches: Wins; rounds: Wins; }
  interface Summary { names: Array<string>; bots: Array<string | null>; totals: Array<number>; winners: Array<number>; round_winners: Array<number>; assisted: boolean; house_rules: Array<string>; }
  interface SwingPicture { after_moves: number; margin: number; error: number; }
  interface TablePicture { code: string; step: string; phase: "lobby" | "playing" | "round_over" | "match_over"; rules: Rules; house_rules: Array<string>; seats: Array<SeatPicture>; spectators: number; pace: "slow" | "normal" | "fast" | "tap"; beat: number; paused: boolean; waiting: "beat" | "person" | "tap" | "warming" | "held"; looking: number | null; private: boolean; hand_over: number | null; may_manage: boolean; hints: boolean; may_hint: boolean; may_undo: boolean; requests: Array<RequestPicture>; trouble: string | null; match: MatchPicture | null; round: RoundPicture | null; plan: PlanPicture | null; }
  interface Update { table: TablePicture; log: Array<LogEntry>; fresh_log: boolean; type: "update"; }
  interface Welcome { levels: Array<string>; usual_stock: Record<string, number>; }
  interface Wins { won: number; played: number; even_share: number; }
  interface WorthPicture { move: string; margin: string; win_chance: number; }
}
