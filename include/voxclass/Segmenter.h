#ifndef voxclass_Segmenter_h
#define voxclass_Segmenter_h

#include "voxclass/Model.h"

namespace voxclass
{
/** Where Segmenter::Segment writes. Each volume that is set must contain the box; only `labels` is required. */
struct Outputs
{
  /** Any scalar type that holds the model's labels. */
  Volume labels;

  /** Float, one component per class. For k-means, the distances to the centres in scaled units. */
  Volume posteriors;

  /** Float: the winning posterior. For k-means, one less the ratio of the nearest to the second nearest distance. */
  Volume confidence;

  /** Float, one component per class: tissue fractions. Only where Segmenter::HasFractions(). */
  Volume fractions;

  /** Float, one component per channel: the input without its bias field, on the input's own intensity scale. */
  Volume corrected;
};

struct Tally
{
  /** Per class of the model. */
  std::vector<std::int64_t> voxels;

  /** Inside the mask, yet labelled 0. */
  std::int64_t nonFinite = 0;

  Tally &
  operator+=(const Tally & other);
};

/** Unscaled feature vectors, one row after another, and where they came from. */
struct FeatureSample
{
  std::vector<float> rows;
  std::vector<Index> voxels;

  /** The training label of each row; empty if the subject has none. */
  std::vector<Label> labels;
};

struct ScanState;

/** A model made ready for one subject: whatever is estimated per scan is estimated here, once. */
class Segmenter
{
public:
  /** Fits a model to the subject. */
  Segmenter(const Recipe & recipe, Subject subject, const Execution & execution);

  /** Applies a stored model. Refuses a subject that lacks what the model needs. */
  Segmenter(Model model, Subject subject, const Execution & execution, Adaptation adaptation = Adaptation::Auto);

  const Model &
  GetModel() const
  {
    return m_Model;
  }
  const Subject &
  GetSubject() const
  {
    return m_Subject;
  }

  bool
  HasFractions() const;

  /** How many voxels around a box are read to label it. */
  Index
  Halo() const;

  /** Labels `box`. However the image is divided into boxes, the labels are the same. */
  Tally
  Segment(const Box & box, const Outputs & outputs, const Execution & execution) const;

  /** About `count` voxels for plots: of the training classes if there are training labels, else of the mask. */
  FeatureSample
  Sample(std::int64_t count, const Execution & execution) const;

private:
  Model m_Model;
  Subject m_Subject;
  std::shared_ptr<const ScanState> m_Scan;
};

/** Fits one model to `count` subjects. `load` may be called several times for each; one is held at a time. */
Model
Train(const Recipe & recipe,
      std::size_t count,
      const std::function<Subject(std::size_t)> & load,
      const Execution & execution);

/** Slabs along the last axis that cover the image in order, each within `execution.pieceBytes` for the inputs that are
 * not resident, their halo, and outputs of `outputBytes` per voxel. A slab is never thinner than one slice. */
std::vector<Box>
Slabs(const Subject & subject, const Index & halo, std::int64_t outputBytes, const Execution & execution);
} // namespace voxclass

#endif
