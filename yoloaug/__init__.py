from yoloaug.sample import Sample
