"""The compiled part of `comet study`: styles of play, and rounds between them."""
