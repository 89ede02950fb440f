// Times one filter from images in memory to images in memory, and prints the seconds of each run.
// time_filter RUNS METHOD IMAGE OUTPUT [training=FILE] [mask=FILE] [posteriors=FILE] [model=FILE] [OPTION=VALUE]...
#include "Timing.h"
#include "itkGaussianBayesImageFilter.h"
#include "itkGaussianMixtureImageFilter.h"
#include "itkKMeansImageFilter.h"
#include "itkKNNClassifierImageFilter.h"
#include "itkParzenClassifierImageFilter.h"
#include "itkVoxelFeatureImageFilter.h"

#include <map>

namespace
{
using Bytes = itk::Image<unsigned char, 3>;
using Options = std::map<std::string, std::string>;

std::string
Take(Options & options, const std::string & name)
{
  const auto entry = options.extract(name);
  return entry ? entry.mapped() : "";
}

template <typename TImage>
typename itk::VoxelClassifierImageFilter<TImage, Bytes>::Pointer
NewFilter(const std::string & method)
{
  if (method == "kmeans")
  {
    return itk::KMeansImageFilter<TImage>::New();
  }
  if (method == "mixture")
  {
    return itk::GaussianMixtureImageFilter<TImage>::New();
  }
  if (method == "knn")
  {
    return itk::KNNClassifierImageFilter<TImage>::New();
  }
  if (method == "parzen")
  {
    return itk::ParzenClassifierImageFilter<TImage>::New();
  }
  return itk::GaussianBayesImageFilter<TImage>::New();
}

template <typename TImage>
void
Run(int runs, const std::string & method, const std::string & input, const std::string & output, Options options)
{
  const auto image = itk::ReadImage<TImage>(input);
  if (method == "features")
  {
    const auto filter = Time(runs, [&] {
      auto timed = itk::VoxelFeatureImageFilter<TImage>::New();
      timed->SetInput(image);
      timed->SetFeatures(options["features"]);
      return timed;
    });
    itk::WriteImage(filter->GetOutput(), output);
    return;
  }
  const auto read = [&](const char * name) {
    const std::string path = Take(options, name);
    return path.empty() ? nullptr : itk::ReadImage<Bytes>(path);
  };
  const Bytes::Pointer training = read("training");
  const Bytes::Pointer mask = read("mask");
  const std::string posteriors = Take(options, "posteriors");
  const std::string model = Take(options, "model");
  const auto filter = Time(runs, [&] {
    auto timed = NewFilter<TImage>(method);
    timed->SetInput(image);
    timed->SetTrainingImage(training);
    timed->SetMaskImage(mask);
    timed->SetComputePosteriors(!posteriors.empty());
    for (const auto & [name, value] : options)
    {
      timed->SetOption(name, value);
    }
    return timed;
  });
  itk::WriteImage(filter->GetOutput(), output);
  if (!posteriors.empty())
  {
    itk::WriteImage(filter->GetPosteriors(), posteriors);
  }
  if (!model.empty())
  {
    filter->SaveModel(model);
  }
}

void
Main(const std::vector<std::string> & arguments)
{
  Options options;
  for (std::size_t i = 4; i < arguments.size(); ++i)
  {
    const std::size_t equals = arguments[i].find('=');
    options[arguments[i].substr(0, equals)] = arguments[i].substr(equals + 1);
  }
  const auto header = itk::MetaImageIO::New();
  header->SetFileName(arguments.at(2));
  header->ReadImageInformation();
  const auto type = header->GetComponentType();
  const auto run =
    type == itk::IOComponentEnum::UCHAR
      ? Run<itk::VectorImage<unsigned char, 3>>
      : (type == itk::IOComponentEnum::SHORT ? Run<itk::VectorImage<short, 3>> : Run<itk::VectorImage<float, 3>>);
  run(std::stoi(arguments.at(0)), arguments.at(1), arguments.at(2), arguments.at(3), options);
}
} // namespace

int
main(int argc, char ** argv)
{
  return RunMain(argc, argv, Main);
}
