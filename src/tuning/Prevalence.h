#ifndef voxclass_Prevalence_h
#define voxclass_Prevalence_h

#include "classifiers/Classifier.h"

/** What the whole image tells about the classes that a few labels stand for. Features are scaled. */
namespace voxclass
{
/** The shares of the classes under which `image` is most likely, by expectation maximisation (Saerens, Latinne and
 * Decaestecker 2002). `fitted` are the priors that the classifier was made with; no share falls below `least`. */
std::vector<double>
EstimatePrevalence(const Classifier & classifier,
                   const std::vector<double> & fitted,
                   const BlockView & image,
                   const std::vector<double> & least);

/** The share of `image` that resembles no class. An image made of the classes is nowhere denser than all of them, so
 * this is the share where it is several times denser. */
double
UnexplainedShare(const TrainingSet & set, const BlockView & image);
} // namespace voxclass

#endif
