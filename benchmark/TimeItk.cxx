// Times ITK's own filters as time_filter times ours, or only reads a volume and writes labels.
// time_itk RUNS kmeans|smooth|gradient IMAGE OUTPUT [MEAN]...
// time_itk 1 copy IMAGE OUTPUT LABELS
#include "Timing.h"
#include "itkGradientMagnitudeRecursiveGaussianImageFilter.h"
#include "itkNiftiImageIOFactory.h"
#include "itkScalarImageKmeansImageFilter.h"
#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace
{
using Bytes = itk::Image<unsigned char, 3>;
using Floats = itk::Image<float, 3>;

template <typename TFilter, typename TSetup>
void
TimeFilter(const std::vector<std::string> & arguments, TSetup setup)
{
  const auto image = itk::ReadImage<Bytes>(arguments.at(2));
  const auto filter = Time(std::stoi(arguments.at(0)), [&] {
    auto timed = TFilter::New();
    timed->SetInput(image);
    setup(*timed);
    return timed;
  });
  itk::WriteImage(filter->GetOutput(), arguments.at(3));
}

void
Main(const std::vector<std::string> & arguments)
{
  itk::NiftiImageIOFactory::RegisterOneFactory();
  const auto oneMillimetre = [](auto & filter) { filter.SetSigma(1.0); };
  if (arguments.at(1) == "smooth")
  {
    TimeFilter<itk::SmoothingRecursiveGaussianImageFilter<Bytes, Floats>>(arguments, oneMillimetre);
  }
  else if (arguments.at(1) == "gradient")
  {
    TimeFilter<itk::GradientMagnitudeRecursiveGaussianImageFilter<Bytes, Floats>>(arguments, oneMillimetre);
  }
  else if (arguments.at(1) == "kmeans")
  {
    TimeFilter<itk::ScalarImageKmeansImageFilter<Bytes>>(arguments, [&](auto & filter) {
      for (std::size_t i = 4; i < arguments.size(); ++i)
      {
        filter.AddClassWithInitialMean(std::stod(arguments[i]));
      }
    });
  }
  else
  {
    itk::ReadImage<Bytes>(arguments.at(2));
    itk::WriteImage(itk::ReadImage<Bytes>(arguments.at(4)), arguments.at(3), true);
  }
}
} // namespace

int
main(int argc, char ** argv)
{
  return RunMain(argc, argv, Main);
}
