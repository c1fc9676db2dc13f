# Sorting by hand and by the library, and a sieve of primes.
def numbers(seed, count):
    for _ in range(count):
        seed = (seed * 75 + 74) % 65537
        yield seed


def insertion_sort(items):
    for i in range(1, len(items)):
        item = items[i]
        while i > 0 and items[i - 1] > item:
            items[i] = items[i - 1]
            i -= 1
        items[i] = item
    return items


def primes(limit):
    struck = bytearray(limit)
    for n in range(2, limit):
        if not struck[n]:
            yield n
            for multiple in range(n * n, limit, n):
                struck[multiple] = 1


total = 0
for turn in range(200):
    items = list(numbers(turn, 50))
    total += sorted(items, key=lambda n: n % 100)[0] % 100
    total += insertion_sort(items)[25] + max(primes(200 + turn))
print("done", total)
