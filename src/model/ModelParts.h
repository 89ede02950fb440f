#ifndef voxclass_ModelParts_h
#define voxclass_ModelParts_h

#include "classifiers/Classifier.h"
#include "features/Scaler.h"
#include "scan/Preparation.h"

namespace voxclass
{
struct ModelParts
{
  ModelInfo info;
  ScanReference reference;
  Scaler scaler;
  ClassifierPointer classifier;
};
} // namespace voxclass

#endif
