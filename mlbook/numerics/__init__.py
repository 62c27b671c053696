"""Arithmetic that several models share, done once and with care for rounding.

| Module | What it does |
|---|---|
| `blocks` | Cuts rows into runs that fit the processor's cache |
| `units` | Finds a power of two in which squares neither overflow nor vanish |
| `moments` | Means, spreads and correlations of columns |
| `standard` | Takes rows to standard units and back |
| `distances` | Euclidean distances, by a matrix product |
| `products` | A narrow table times itself, in pieces that suit one thread |
| `factors` | A matrix's square root, and whether it has one |
| `groups` | Adds up rows by group |
| `probability` | Turns scores into probabilities |
| `student` | How far an interval must reach, by Student's t |

It holds no model and checks no input. Import from its modules by name.
"""
