"""The units of length that ink may be in."""

MM_PER = {"m": 1000.0, "cm": 10.0, "mm": 1.0, "himetric": 0.01, "in": 25.4, "pt": 25.4 / 72}
MM_PER["pc"] = 12 * MM_PER["pt"]
