# Like lichess-bot.yml, but the personality talks to its opponent. It needs understudy_chat.py.
# docs/clients.md is the guide.
token: "xxxxxxxxxxxxxxxx" # Of a bot account, with the scope bot:play.
url: "https://lichess.org/"

engine:
  dir: "./engines/"
  name: "understudy" # Also on Windows: it names the class in homemade.py too.
  protocol: "homemade"
  ponder: true
  homemade_options:
    Personality: "Tal" # Spelled as `understudy personalities` spells it.
    Skill Level: "Match" # Meets each challenger at their rating. Or "Auto", or "1" to "10" in quotes.
    HumanTiming: true
    HumanOffers: true # It resigns, and offers and accepts draws, as people do.
    Move Overhead: 100
  draw_or_resign:
    resign_enabled: false # HumanOffers does these.
    offer_draw_enabled: false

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
  hello: "" # The personality has its own greeting.
  goodbye: ""
  hello_spectators: "Understudy is playing the part of Tal. Type !eval to hear his latest line."
  goodbye_spectators: "Thanks for watching!"
