# Copy this to lichess-bot's folder as config.yml, and put understudy in its engines folder.
# docs/clients.md is the guide.
token: "xxxxxxxxxxxxxxxx" # Of a bot account, with the scope bot:play.
url: "https://lichess.org/"

engine:
  dir: "./engines/"
  name: "understudy" # On Windows, understudy.exe.
  protocol: "uci"
  ponder: true
  uci_options:
    Personality: "Tal" # Spelled as `understudy personalities` spells it.
    Skill Level: "Match" # Meets each challenger at their rating. Or "Auto", or "1" to "10" in quotes.
    HumanTiming: true
    Move Overhead: 100
  draw_or_resign:
    resign_enabled: true # As people do, after some moves a rook or more down.
    resign_score: -700
    resign_moves: 5
    offer_draw_enabled: true
    offer_draw_score: 15
    offer_draw_moves: 8
    offer_draw_pieces: 14

abort_time: 30
move_overhead: 2000
fake_think_time: false # HumanTiming does this, and knows which moves are hard.

challenge:
  concurrency: 1
  accept_bot: true
  min_base: 30
  max_base: 1800
  min_increment: 0
  max_increment: 20
  variants: [standard, chess960] # Not fromPosition: Lichess allows more than 16 men a side.
  time_controls: [bullet, blitz, rapid, classical]
  modes: [casual] # A bot that matches every rating has none of its own.

greeting:
  hello: "Hello, {opponent}! I play in the style of Mikhail Tal, at your rating. Good luck!"
  goodbye: "Thank you for the game!"
  hello_spectators: "Understudy is playing the part of Tal. Type !eval to hear his latest line."
  goodbye_spectators: "Thanks for watching!"
