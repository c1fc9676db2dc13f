# Like chr, but a number that is no character gives the replacement character.
def character(code):
    if 0 <= code < 0xD800 or 0xDFFF < code <= 0x10FFFF:
        return chr(code)
    return "\ufffd"


# Python would count a negative index from the end. In Go it is a mistake.
def checked(index):
    if index < 0:
        raise IndexError("negative index")
    return index


# Copies as much of source as fits in items[start:stop], and returns how much.
def copy_into(items, source, start=0, stop=None):
    count = min(len(sliced(items, start, stop)), len(source))
    items[start:start + count] = source[:count]
    return count


def deleted(items, start, stop):
    sliced(items, start, stop)  # fails if they are out of range
    return items[:start] + items[stop:]


# Divides as Go does, rounding towards zero. Python's // rounds down.
def divide(a, b):
    quotient = abs(a) // abs(b)
    return quotient if (a < 0) == (b < 0) else -quotient


def index_of(items, item):
    return items.index(item) if item in items else -1


def index_where(items, test):
    for index, item in enumerate(items):
        if test(item):
            return index
    return -1


def index_where_yielding(items, test):
    for index, item in enumerate(items):
        if (yield test(item)):
            return index
    return -1


def inserted(items, index, more):
    return sliced(items, 0, index) + more + items[index:]


# A number that was never saved, or was damaged, counts as 0.
def load_number(name):
    try:
        with open(name + ".txt") as file:
            return int(file.read())
    except (OSError, ValueError):
        return 0


# Go's remainder has the sign of a. Python's % gives it the sign of b.
def remainder(a, b):
    return -(-a % abs(b)) if a < 0 else a % abs(b)


# A V1 has stack for only six calls at once. So a function yields the call that
# it wants made, and this keeps the unfinished calls in a list.
def run_calls(first):
    calls, result = [first], None
    while calls:
        try:
            calls.append(calls[-1].send(result))
            result = None
        except StopIteration as end:
            calls.pop()
            result = end.value
    return result


# Gives the byte offset and the code of each character, as Go's range does.
def runes(text):
    offset = 0
    for letter in text:
        yield offset, ord(letter)
        offset += len(bytes(letter, "utf8"))


# Flash memory wears out, so an unchanged number is not written again.
def save_number(name, number):
    if number != load_number(name):
        with open(name + ".txt", "w") as file:
            file.write(str(number))


# items[start:stop], except that going past either end is a mistake, as in Go.
def sliced(items, start, stop=None):
    if stop is None:
        stop = len(items)
    if not 0 <= start <= stop <= len(items):
        raise IndexError("slice out of range")
    return items[start:stop]


def split(text, separator):
    return text.split(separator) if separator else list(text)


def without(items, test):
    kept = []
    for item in items:
        if not test(item):
            kept.append(item)
    return kept


def without_yielding(items, test):
    kept = []
    for item in items:
        if not (yield test(item)):
            kept.append(item)
    return kept


# Overflows as a signed number of so many bits does.
def wrapped(number, bits):
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half
