# Strings, dictionaries and floats.
import math

TEXT = "the quick brown fox jumps over the lazy dog and runs far away"
counts = {}
length = 0
level = 0.0
for turn in range(900):
    for word in TEXT.split():
        key = word[turn % len(word)].upper()
        counts[key] = counts.get(key, 0) + 1
        level = level * 0.9 + math.sqrt(len(word)) / 3
    line = "{}: {:.1f} {}".format(turn, math.sin(level) + 2, "-".join(sorted(counts)[:4]))
    length += len(line.replace("-", ", ")) + line.find(":")
print("done", length + counts["O"])
