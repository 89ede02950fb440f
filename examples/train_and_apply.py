"""Fits kNN to strokes on one scan and labels another: train_and_apply.py IMAGE STROKES MODEL OTHER LABELS"""

import sys

import itk

image, strokes, other = (itk.imread(sys.argv[i]) for i in (1, 2, 4))

knn = itk.KNNClassifierImageFilter.New(image, training_image=strokes, features="intensity,gradient:1")
knn.SetModality(itk.VoxelClassifiersEnums.Modality_MR)
knn.LeaveOutPaddingOn()
knn.ComputePosteriorsOn()
knn.Update()
knn.SaveModel(sys.argv[3])
confidence = itk.array_view_from_image(knn.GetPosteriors()).max(axis=-1)
print("Labels", knn.GetLabels(), "mean confidence", confidence[confidence > 0].mean())

apply = itk.ApplyClassifierImageFilter.New(other)
apply.LoadModel(sys.argv[3])
itk.imwrite(apply.GetOutput(), sys.argv[5])
