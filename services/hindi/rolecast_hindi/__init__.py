"""Labels Hindi-English code-mixed text, from its raw words to Hindi PropBank frames."""
