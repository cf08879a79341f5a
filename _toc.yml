format: jb-book
root: book/welcome
parts:
  - caption: "I: The game"
    chapters:
      - file: book/01-stones
      - file: book/02-ko-and-counting
      - file: book/03-how-big
  - caption: "II: Life and death"
    chapters:
      - file: book/04-eyes
      - file: book/05-critical-trees
      - file: book/06-solver
  - caption: "III: Search"
    chapters:
      - file: book/07-random-games
      - file: book/08-bandits
      - file: book/09-mcts
      - file: book/10-engine
  - caption: "IV: The network"
    chapters:
      - file: book/11-vocabulary
      - file: book/12-links
      - file: book/13-ranking
      - file: book/14-eigenvectors
      - file: book/15-at-work
  - caption: "V: Who is ahead?"
    chapters:
      - file: book/16-centroids
      - file: book/17-quantum
  - caption: "VI: Learning"
    chapters:
      - file: book/18-examples
      - file: book/19-self-play
  - caption: At the board
    chapters:
      - file: book/play
  - caption: Appendices
    chapters:
      - file: book/claims
      - file: book/glossary
      - file: book/primer
      - file: book/instructors
      - file: book/api
      - file: book/bibliography
