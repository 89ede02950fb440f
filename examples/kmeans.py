"""Clusters the voxels inside a mask: kmeans.py IMAGE MASK LABELS"""

import sys

import itk

image, mask = itk.imread(sys.argv[1]), itk.imread(sys.argv[2])
labels = itk.k_means_image_filter(image, mask_image=mask, number_of_classes=3)
itk.imwrite(labels, sys.argv[3])
