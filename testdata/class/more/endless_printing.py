names = "player_x = player_y = bug_x = bug_y = score = start_time = GAME_LENGTH"
while True:
    print(names)
