#ifndef voxclass_Model_h
#define voxclass_Model_h

#include "voxclass/Recipe.h"

namespace voxclass
{
struct ClassInfo
{
  Label label = 0;

  /** The name is empty unless the user gave one. */
  ClassStyle style;

  /** The share of the voxels that the fit expects in this class. */
  double prior = 0;

  /** Per feature column, in the features' own units. For k-means the mean is the centre. */
  std::vector<double> mean;
  std::vector<double> deviation;

  /** Cross-validated, where the fit validated. */
  std::optional<double> dice;
};

/** An automatic decision, and the scores behind it. */
struct Choice
{
  struct Candidate
  {
    std::string value;
    double score = 0;
  };

  /** What was decided, such as "neighbors". */
  std::string parameter;
  std::string chosen;

  /** What the scores measure, such as "cross-validated accuracy". Higher is better. */
  std::string criterion;
  std::vector<Candidate> candidates;
};

/** What a model tells about itself. */
struct ModelInfo
{
  /** Never Auto. */
  Method method = Method::KMeans;

  int dimension = 3;
  int channels = 1;
  int landmarks = 0;
  int priorImages = 0;
  bool clustersRegions = false;

  FeatureList features;

  /** Never Auto. */
  Modality modality = Modality::Other;
  bool correctsBias = false;
  bool masksPadding = false;
  double smoothing = 0;

  /** In rising label order. */
  std::vector<ClassInfo> classes;
  std::vector<Choice> choices;

  /** k-means: the sum over all voxels of the cost of their centre, in scaled units, estimated from the sample. */
  std::optional<double> objective;

  /** After validating across subjects: for each, the mean over its classes of the share of its labels that the others
   * predict. A model file does not keep it. */
  std::vector<double> subjectAgreement;

  std::vector<std::string>
  Columns() const;

  /** Whether any class has a cross-validated Dice. */
  bool
  IsValidated() const;
  /** Whether that feature, which has no scale, is listed. */
  bool
  Uses(Feature::Kind kind) const;
};

/** One Gaussian of a class's density along one feature column, in the features' own units. */
struct DensityComponent
{
  /** The class's position in ModelInfo::classes, and the share of that class. */
  int position = 0;
  double weight = 0;
  double mean = 0;
  double deviation = 0;
};

struct ModelParts;

/** A fitted classifier with its whole recipe. It owns its data and never changes, so threads may share it. */
class Model
{
public:
  Model() = default;
  explicit Model(std::shared_ptr<const ModelParts> parts);

  explicit
  operator bool() const
  {
    return m_Parts != nullptr;
  }
  bool
  operator==(const Model & other) const
  {
    return m_Parts == other.m_Parts;
  }

  const ModelInfo &
  Info() const;
  const ModelParts &
  Parts() const;

  /** For each row of unscaled features, the position of its class in Info().classes. No spatial prior applies. */
  std::vector<int>
  Classify(const std::vector<float> & rows) const;

  /** The Gaussians that the mixture fitted, partial volumes included. For other methods, each class's moments. */
  std::vector<DensityComponent>
  Components(int column) const;

  std::string
  ToJSON() const;

  /** `origin` names the text in error messages. */
  static Model
  FromJSON(const std::string & text, const std::string & origin = "The model");

  void
  Save(const std::string & path) const;
  static Model
  Load(const std::string & path);

private:
  std::shared_ptr<const ModelParts> m_Parts;
};
} // namespace voxclass

#endif
