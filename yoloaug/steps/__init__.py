"""What to draw: geometric, photometric and mixing steps. `yoloaug` exports them all."""
