# A YOLO segment dataset. CREDITS.md gives the source and licence of each photo.
train: images/train
val: images/val
names:
  0: person
  1: helmet
  2: shuttle
  3: patch
  4: flag
  5: cat
  6: eye
  7: nose
  8: cup
  9: saucer
  10: spoon
  11: rocket
  12: tower
  13: camera
  14: tripod
  15: coin
