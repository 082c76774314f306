# Keeps each frame's context pointer, and reads through it after the snapshot.
s/struct clr_context registers\[MOST_FRAMES\]/struct clr_context *registers[MOST_FRAMES]/
s/\(capture->registers\[capture->snapshot_count\] = \)\*context/\1context/
s/registers\[i\]\./registers[i]->/
