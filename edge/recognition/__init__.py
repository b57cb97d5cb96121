"""Running every kind of model, explaining its answers, and splitting ink into glyphs."""
