# Calls within calls, no deeper than a V1's stack allows.
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def hanoi(discs, source, target, spare):
    if discs == 0:
        return 0
    return hanoi(discs - 1, source, spare, target) + 1 + hanoi(discs - 1, spare, target, source)


def divisor(a, b):
    return divisor(b, a % b) if b else a


total = 0
for turn in range(3000):
    total += fibonacci(6) + hanoi(4, "a", "b", "c") + divisor(turn, 12)
print("done", total)
