We track time with start_time and GAME_LENGTH.
I don't know how to make the score go up.
