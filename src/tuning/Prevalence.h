#ifndef voxclass_Prevalence_h
#define voxclass_Prevalence_h

#include "classifiers/Classifier.h"

/** What the whole image tells about the classes that a few labels stand for.  */
namespace voxclass
{
/** The shares of the classes under which the scaled `image` is most likely, by expectation maximisation (Saerens,
 * Latinne and Decaestecker 2002). `fitted` are the priors that the classifier was made with; no share falls below
 * `least`. */
std::vector<double>
EstimatePrevalence(const Classifier & classifier,
                   const std::vector<double> & fitted,
                   const BlockView & image,
                   const std::vector<double> & least);

/** Refuses an image of which most voxels resemble no class in the first `columns` features, which are unscaled. */
void
RequireResemblance(const TrainingSet & balanced, const Sample & everywhere, int columns, Label unlabelled);
} // namespace voxclass

#endif
