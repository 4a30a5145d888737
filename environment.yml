# conda env create -f environment.yml
# conda activate yoloaug
# pip install --no-deps -e .        (without --no-deps, pip may put PyPI's OpenCV over conda's)
name: yoloaug
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - numpy>=2.1
  - py-opencv>=4.10
  - numba>=0.61
  - matplotlib-base>=3.9
  - pillow>=11
  - pyyaml>=6.0.1
  - defusedxml>=0.7.1
  - joblib>=1.4
  - tqdm>=4.66
  - sympy>=1.13.1
  - jupyterlab>=4.2
  - ipywidgets>=7.7.1
  - ipython>=7.34
  - nbclient>=0.10
  - nbformat>=5.10.4
  - nbval>=0.11
  - pytest>=8.2
  - hypothesis>=6.100
  - shapely>=2.0.6
