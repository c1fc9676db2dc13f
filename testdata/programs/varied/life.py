# Conway's game of life, in lists of lists.
SIZE = 10
cells = [[int((x * 7 + y * y) % 3 == 0) for x in range(SIZE)] for y in range(SIZE)]


def neighbours(x, y):
    count = 0
    for dy in (-1, 0, 1):
        row = cells[(y + dy) % SIZE]
        for dx in (-1, 0, 1):
            if dx or dy:
                count += row[(x + dx) % SIZE]
    return count


def lives(x, y):
    count = neighbours(x, y)
    return int(count == 3 or count == 2 and cells[y][x] == 1)


total = 0
for generation in range(200):
    cells = [[lives(x, y) for x in range(SIZE)] for y in range(SIZE)]
    cells[generation % SIZE][generation * 3 % SIZE] = 1
    total += sum(sum(row) for row in cells)
print("done", total)
