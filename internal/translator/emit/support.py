# A slice as Go has it: a window on a list, with room to grow. A nil slice has no list.
# In that room, None stands for a struct or an array that nothing has looked at yet.
class Slice:
    def __init__(self, items=None, start=0, size=None, room=0):
        if size is None:
            size = room = len(items or ())
        self.items, self.start, self.size, self.room = items, start, size, room
    def __len__(self):
        return self.size
    def __getitem__(self, index):
        if not 0 <= index < self.size:
            raise IndexError("index out of range")
        return self.items[self.start + index]
    def __setitem__(self, index, value):
        if not 0 <= index < self.size:
            raise IndexError("index out of range")
        self.items[self.start + index] = value
    def __iter__(self):
        for index in range(self.size):
            yield self.items[self.start + index]


# Appends to a Slice, in its own list if there is room. With kept, that many elements stay and the others are cleared.
def appended(old, values, zero, copy=None, assign=None, kept=None):
    kept = old.size if kept is None else kept
    items, start, size, room = old.items, old.start, kept + len(values), old.room
    values = values + [zero] * (old.size - size)
    if size > room and kept:
        values = items[start:start + kept] + values
    if copy:
        values, zero = list(map(copy, values)), None
    if size > room:
        return Slice(values + [zero] * (2 * room - size), 0, size, max(size, 2 * room))
    for index, value in enumerate(values, start + kept):
        if assign and items[index]:
            assign(items[index], value)
        else:
            items[index] = value
    return Slice(items, start, size, room)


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


# Rounds as Go does, on the number's exact value.
def fixed_point(number, places, width=0):
    if not math.isfinite(number):
        return float_text(number)
    fraction, exponent = math.frexp(abs(number))
    unit = 1 << max(24 - exponent, 0)
    count, rest = divmod((int(fraction * 16777216) << max(exponent - 24, 0)) * 10 ** places, unit)
    sign = "-" if math.copysign(1, number) < 0 else ""
    text = str(count + (2 * rest + count % 2 > unit))
    text = "0" * (max(places + 1, width - len(sign) - (places > 0)) - len(text)) + text
    return sign + (text[:-places] + "." + text[-places:] if places else text)


def float_text(number):
    text = "%g" % number
    return {"inf": "+Inf", "-inf": "-Inf", "nan": "NaN", "-nan": "NaN"}.get(text, text)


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


# Puts as many of the values as fit in a Slice, and returns how many.
def overwrite(target, values, assign=None):
    count = min(target.size, len(values))
    for index in range(count):
        if assign:
            assign(target.items[target.start + index], values[index])
        else:
            target.items[target.start + index] = values[index]
    return count


# In Go a float can be divided by zero.
def ratio(a, b):
    return a / b if b != 0 else a * math.copysign(float("inf"), b)


# Go's remainder has the sign of a. Python's % gives it the sign of b.
def remainder(a, b):
    return -(-a % abs(b)) if a < 0 else a % abs(b)


# Rounds with one of math's functions, but gives a float, as Go does.
def rounded(rounding, number):
    return math.copysign(rounding(number), number) if abs(number) < 1e7 else number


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


# Like run_calls, but a panic goes through each unfinished call, which may have deferred something.
def run_calls_unwinding(first):
    calls, result, error = [first], None, None
    while calls:
        try:
            calls.append(calls[-1].throw(error) if error else calls[-1].send(result))
            result = error = None
        except StopIteration as end:
            calls.pop()
            result = end.value
        except Exception as raised:
            calls.pop()
            if not calls:
                raise
            error = raised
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


# old[low:high:limit] of a Slice.
def window(old, low, high=None, limit=None):
    high = old.size if high is None else high
    limit = old.room if limit is None else limit
    if not 0 <= low <= high <= limit <= old.room:
        raise IndexError("slice out of range")
    return Slice(old.items, old.start + low, high - low, limit - low)


# Like window, for structs or arrays, which may have to be made if it reaches past the old length.
def window_filled(zero, old, *bounds):
    new = window(old, *bounds)
    for index in range(old.start + old.size, new.start + new.size):
        new.items[index] = new.items[index] or zero()
    return new


def window_deleted(old, start, stop, *how):
    return appended(old, list(window(old, stop)), *how, kept=window(old, 0, start, stop).size)


def window_inserted(old, index, more, *how):
    return appended(old, more + list(window(old, index)), *how, kept=index)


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
