"""Which advice is true? Claims about the game, each tested on paired deals."""
