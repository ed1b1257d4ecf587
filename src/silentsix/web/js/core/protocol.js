/**
 * The messages of docs/protocol.md. Tests hold these types to the host's real messages and commands.
 *
 * @typedef {"red" | "yellow" | "green" | "blue"} Color
 * @typedef {"wild" | "color" | "number" | "pair"} Fit
 * @typedef {"slow" | "normal" | "quick"} Pace
 *
 * @typedef {object} Settings
 * @property {number | null} target
 * @property {boolean} draw_one
 * @property {boolean} silence
 * @property {boolean} race
 * @property {number | null} hand_size
 * @property {Pace} pace
 * @property {number | null} turn_seconds
 * @property {boolean} open_door
 * @property {boolean} hints
 *
 * @typedef {{animal: string, name: string}} Player
 *
 * @typedef {object} Seat
 * @property {string} animal
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} person
 * @property {boolean} present
 * @property {boolean} host
 * @property {number} head_start_ms
 *
 * @typedef {object} Result
 * @property {{cards: string[], points: number[]}[]} hands
 * @property {number[]} round_winners
 * @property {boolean} stalemate
 * @property {number[]} winners
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {number} round
 * @property {"turn" | "race" | "over"} phase
 * @property {number | null} turn
 * @property {number[]} hand_sizes
 * @property {number} draw_pile
 * @property {string[]} discards
 * @property {Color} color
 * @property {boolean} silent
 * @property {number[]} scores
 * @property {Result | null} result
 *
 * @typedef {object} Race
 * @property {number | null} id
 * @property {"waiting" | "warning" | "prompt"} stage
 * @property {number[]} called
 * @property {number[]} too_soon
 * @property {number[]} missing
 * @property {number} limit_ms
 *
 * @typedef {{seat: number, by: number[], denied: boolean, unanswered?: boolean}} Report
 *
 * @typedef {object} Table
 * @property {string} code
 * @property {number} step
 * @property {Seat[]} seats
 * @property {Settings} settings
 * @property {boolean} paused
 * @property {Game | null} game
 * @property {Race | null} race
 * @property {Report[]} reports
 * @property {string | null} lesson
 *
 * @typedef {object} Hand
 * @property {number} seat
 * @property {string[]} cards
 * @property {string[]} moves
 * @property {Record<string, Fit>} fits
 * @property {number | null} clock_ms
 * @property {string | null} hint
 *
 * @typedef {object} Visitor
 * @property {string} device
 * @property {"in" | "waiting" | "turned_away"} status
 * @property {number[]} seats
 * @property {string | null} animal
 * @property {string} name
 * @property {boolean} knocking
 *
 * @typedef {{host: boolean, seats: number[], hands: Hand[], visitors: Visitor[], device: string}} You
 *
 * @typedef {object} RaceTime
 * @property {number} seat
 * @property {"called" | "too_soon" | "no_call"} outcome
 * @property {number | null} ms
 * @property {number} head_start_ms
 *
 * @typedef {{type: "race_decided", times: RaceTime[], by_lot: boolean}} RaceDecided
 *
 * @typedef {RaceDecided
 *   | {type: "dealt", first: number, hand_size: number, starter: string, buried: string[]}
 *   | {type: "played", seat: number, card: string, color: Color, fit: Fit}
 *   | {type: "drew", seat: number, card: string | null, cause: "turn" | "talk" | "race"}
 *   | {type: "said", seat: number, phrase: string}
 *   | {type: "passed" | "skipped" | "talked" | "race_lost" | "penalty_waived", seat: number}
 *   | {type: "report_lapsed" | "time_ran_out", seat: number}
 *   | {type: "silence_began" | "silence_ended" | "race_started" | "somebody_talked"}
 *   | {type: "reshuffled", cards: string[]}
 *   | {type: "round_ended", winners: number[], stalemate: boolean}
 *   | {type: "game_ended", winners: number[]}} GameEvent
 *
 * @typedef {{type: "update", table: Table, you: You, events: GameEvent[], ack: string | null}} Update
 * @typedef {{type: "outside", turned_away: boolean, knocked: boolean, host_present: boolean,
 *   ack: string | null}} Outside
 * @typedef {{type: "refused", code: string, message: string, ack: string | null}} Refused
 * @typedef {Update | Outside | Refused | {type: "pong"}} ServerMessage
 *
 * @typedef {{type: "move", move: string}
 *   | {type: "hint", seat: number}
 *   | {type: "say", seat: number, phrase: string}
 *   | {type: "heard", seat: number | null}
 *   | {type: "start" | "next_round" | "to_lobby"}} StepCommand sent with the step on screen
 *
 * @typedef {(StepCommand & {step: number})
 *   | {type: "oops" | "deny" | "stand", seat: number}
 *   | {type: "report", seat: number, by: number}
 *   | {type: "rule", seat: number, talked: boolean}
 *   | {type: "excuse", ms: number}
 *   | {type: "call", race: number, seat: number, reaction_ms: number | null}
 *   | {type: "sit", animal: string, name: string}
 *   | {type: "knock", animal: string | null, name: string}
 *   | {type: "hand_over", seat: number, bot: string | null}
 *   | {type: "add_bot", bot: string}
 *   | {type: "give_seat", seat: number, device: string}
 *   | {type: "head_start", seat: number, ms: number}
 *   | {type: "admit" | "turn_away" | "make_host", device: string}
 *   | {type: "configure", settings: Settings}
 *   | {type: "pause", paused: boolean}
 *   | {type: "leave" | "resync"}} Command
 *
 * @typedef {(Command & {id: string})
 *   | {type: "hello", table: string, token: string}
 *   | {type: "ping"}} ClientMessage
 *
 * @typedef {object} NewTable
 * @property {Player[]} [people]
 * @property {string[]} [bots]
 * @property {Settings} [settings]
 * @property {boolean} [start]
 * @property {boolean} [lesson]
 *
 * @typedef {object} ListedGame
 * @property {string} code
 * @property {number} number
 * @property {number} time
 * @property {{players: Player[], target: number | null, winners: number[], round?: number,
 *   hand_sizes?: number[], scores?: number[]}} summary
 *
 * @typedef {object} Home
 * @property {string[]} bots
 * @property {string | null} expert_trouble
 * @property {ListedGame[]} unfinished
 * @property {ListedGame[]} finished
 *
 * @typedef {{url: string, interface: string, qr: string}} Invitation
 *
 * @typedef {{move: string | null, events: GameEvent[], game: Game, hands: string[][]}} Frame
 * @typedef {{players: string[], animals: string[], target: number | null, rounds: number,
 *   frames: Frame[]}} Replay
 * @typedef {{kind: string, round: number | null, move: number | null}} RecordFault
 * @typedef {{move: string, chance: number}} Chance
 */

export {};
