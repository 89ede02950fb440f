#ifndef itkKNNClassifierImageFilter_h
#define itkKNNClassifierImageFilter_h

#include "itkVoxelClassifierImageFilter.h"

namespace itk
{
/** \class KNNClassifierImageFilter
 * \brief Gives each voxel the commonest class among its k nearest training voxels (Cover and Hart 1967).
 *
 * The search is exact. The training voxels tied at the k-th distance share the remaining votes equally, so their order
 * never matters; of classes with equal votes, the lowest label wins. With distance-weighted votes, a voxel that equals
 * training voxels takes their class. Needs a training image.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = Image<unsigned char, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT KNNClassifierImageFilter : public VoxelClassifierImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(KNNClassifierImageFilter);

  using Self = KNNClassifierImageFilter;
  using Superclass = VoxelClassifierImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(KNNClassifierImageFilter);
  itkNewMacro(Self);

  /** 15 by default. 0 chooses by cross-validation on spatial blocks; the model tells the result. */
  void
  SetNumberOfNeighbors(int count)
  {
    this->Set(this->m_Recipe.neighbors, count);
  }
  int
  GetNumberOfNeighbors() const
  {
    return this->m_Recipe.neighbors.value_or(voxclass::DefaultNeighbors);
  }

  itkVoxelRecipeMacro(Metric, VoxelClassifiersEnums::Metric, metric);
  itkVoxelRecipeMacro(MinkowskiPower, double, minkowskiPower);
  itkVoxelRecipeMacro(Votes, VoxelClassifiersEnums::Votes, votes);

protected:
  KNNClassifierImageFilter()
    : Superclass(voxclass::Method::KNN)
  {}
  ~KNNClassifierImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "NumberOfNeighbors: " << this->GetNumberOfNeighbors() << '\n';
    os << indent << "Metric: " << this->GetMetric() << '\n';
    os << indent << "Votes: " << this->GetVotes() << '\n';
  }
};
} // namespace itk

#endif
