#ifndef voxclass_Evidence_h
#define voxclass_Evidence_h

#include "engine/Sampling.h"
#include "voxclass/Model.h"

namespace voxclass
{
/** The subjects of a fit. They are loaded one at a time. */
struct Cohort
{
  std::size_t count = 0;
  std::function<Subject(std::size_t)> load;

  /** Of those seen so far. */
  std::vector<ScanState> scans;
};

/** What a fit keeps of its subjects. */
struct Evidence
{
  /** The voxels to fit on, and the prior images at them. */
  Sample sample;
  Sample priorImages;

  /** For Method::Auto, an even sample of the masks. */
  Sample everywhere;

  std::map<Label, ClassStyle> styles;

  /** Draws from one of `count` subjects. */
  void
  Add(const Recipe & recipe,
      const ModelInfo & info,
      const Subject & subject,
      const ScanState & scan,
      std::size_t count,
      const Execution & execution);
};

/** The priors that the recipe asks for, given the shares of the training classes in `info`. */
std::vector<double>
ClassPriors(const Recipe & recipe, const ModelInfo & info);
} // namespace voxclass

#endif
