#ifndef itkKMeansImageFilter_h
#define itkKMeansImageFilter_h

#include "itkVoxelClassifierImageFilter.h"

namespace itk
{
/** \class KMeansImageFilter
 * \brief Clusters voxels by k-means. The labels are 1 to k, by rising mean of the first channel.
 *
 * Lloyd's iteration from the best of ten k-means++ starts (Arthur and Vassilvitskii 2007). Each metric has the centre
 * that lowers its own objective: the mean (Euclidean), median (Manhattan), numeric minimiser (Minkowski) or normalised
 * mean (cosine). A lone feature gets the global optimum by dynamic programming, and a lone integer channel gets it
 * from all voxels rather than a sample.
 *
 * Training labels are optional. Their voxels seed clusters, stay in them during the fit, and give them their labels.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = Image<unsigned char, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT KMeansImageFilter : public VoxelClassifierImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(KMeansImageFilter);

  using Self = KMeansImageFilter;
  using Superclass = VoxelClassifierImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(KMeansImageFilter);
  itkNewMacro(Self);

  /** 3 by default, or the number of seeded classes. 0 tries 2 to 10 and keeps the best mean silhouette. */
  void
  SetNumberOfClasses(int count)
  {
    this->Set(this->m_Recipe.classes, count);
  }
  int
  GetNumberOfClasses() const
  {
    return this->m_Recipe.classes.value_or(voxclass::DefaultClasses);
  }

  itkVoxelRecipeMacro(Metric, VoxelClassifiersEnums::Metric, metric);
  itkVoxelRecipeMacro(MinkowskiPower, double, minkowskiPower);

  itkVoxelRecipeMacro(NumberOfRestarts, int, restarts);
  itkVoxelRecipeMacro(Initialization, VoxelClassifiersEnums::Initialization, initialization);

  /** One centre after another, in the features' own units. */
  void
  SetInitialCentres(const std::vector<double> & centres)
  {
    this->Set(this->m_Recipe.centres, centres);
    this->SetInitialization(VoxelClassifiersEnums::Initialization::Given);
  }

  /** The fitted centres, one after another in label order, in the features' own units. */
  std::vector<double>
  GetCentres() const
  {
    std::vector<double> centres;
    for (const auto & info : this->GetModel().Info().classes)
    {
      centres.insert(centres.end(), info.mean.begin(), info.mean.end());
    }
    return centres;
  }

  /** The sum over the voxels of the distance to their centre, in scaled units and to the metric's power. */
  double
  GetObjective() const
  {
    return this->GetModel().Info().objective.value_or(0);
  }

protected:
  KMeansImageFilter()
    : Superclass(voxclass::Method::KMeans)
  {}
  ~KMeansImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "NumberOfClasses: " << this->GetNumberOfClasses() << '\n';
    os << indent << "Metric: " << this->GetMetric() << '\n';
    os << indent << "NumberOfRestarts: " << this->GetNumberOfRestarts() << '\n';
    os << indent << "Initialization: " << this->GetInitialization() << '\n';
  }
};
} // namespace itk

#endif
