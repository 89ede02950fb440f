#include "Fuzzer.h"
#include "io/AtomicFile.h"
#include "io/ImageWriter.h"
#include "io/InputFile.h"
#include "support/RealData.h"
#include "support/Scratch.h"
#include "support/Volumes.h"
#include "support/WriteImage.h"
#include "tables/Cohort.h"
#include "tables/ColourTable.h"
#include "tables/Landmarks.h"
#include "voxclass/Error.h"
#include "voxclass/Phantom.h"
#include "voxclass/Segmenter.h"

#include <cmath>
#include <set>

using namespace voxclass;

/** ITK 5.4 copies 20 bytes of a TIFF's DateTime tag, however short it is, into metadata that nothing here reads. */
extern "C" const char *
__asan_default_suppressions() // NOLINT(bugprone-reserved-identifier)
{
  return "interceptor_via_fun:ReadTIFFTags\n";
}

namespace
{
/** The fuzzer forks, so this process starts no threads. */
Execution
OneThread()
{
  Execution execution;
  execution.threads = 1;
  return execution;
}

Phantom
Head(const Index & size)
{
  PhantomOptions options;
  options.size = size;
  return MakePhantom(options, OneThread());
}

void
Require(bool holds, const char * promise)
{
  if (!holds)
  {
    throw std::logic_error(Text("Accepted, but without ", promise));
  }
}

void
ReadAll(const Image & image)
{
  Require(std::isfinite(image.grid.VoxelVolume()) && image.grid.VoxelVolume() > 0, "a voxel size");
  for (const double coordinate : image.grid.ToPoint({ 1, 1, 1 }))
  {
    Require(std::isfinite(coordinate), "a position");
  }
  Require(!image.grid.extent.Empty() && image.Load().box.Contains(image.grid.extent), "its voxels");
}

ReadOptions
Serially()
{
  ReadOptions options;
  options.execution = OneThread();
  return options;
}
} // namespace

TEST(Fuzz, CohortTables)
{
  Fuzz({ { "a.csv", "id,image,image2,labels,mask\ns1,\"a,1.nii\",b.nii,l.nrrd,auto\ns2,c.nii,d.nii,,NA\n" },
         { "b.csv", "\xEF\xBB\xBFTitle;;\r\nID;Image 1;Series\r\n;;\r\né;\"x\"\"y\\z\";4\r\n" } },
       1500,
       [](const std::string & path) {
         for (const CohortRow & row : ReadCohort(path))
         {
           Require(!row.images.empty() || !row.fault.empty(), "an image");
         }
       });
}

TEST(Fuzz, Landmarks)
{
  Fuzz(
    { { "a.mrk.json",
        R"({"markups":[{"coordinateSystem":"RAS","coordinateUnits":["um"],"controlPoints":[{"position":[1,2.5,3]},{"positionStatus":"preview"}]}]})" },
      { "b.fcsv",
        "# Markups fiducial file version = 5.6\n# CoordinateSystem = 1\n# columns = "
        "id,x,y,z\n1,1,2,3,0,0,0,1,1,1,0,\"a\",,,2\n" },
      { "c.fcsv", "p,1,2,3,1,1\nq,4,5,6,1,1\n" } },
    1500,
    [](const std::string & path) {
      for (const Point & point : ReadLandmarks(path))
      {
        Require(std::isfinite(point[0]) && std::isfinite(point[1]) && std::isfinite(point[2]), "finite points");
      }
    });
}

TEST(Fuzz, ColourTables)
{
  Fuzz({ { "a.ctbl", "# Colours\n0 none 0 0 0 0\n1 'Grey_matter' 10 20 30 255\n" },
         { "b.csv", "LabelValue,Name,Color_R,Color_G,Color_B\n1,\"a, b\",10,20,30\n2,c\n" } },
       1500,
       [](const std::string & path) {
         for (const auto & entry : ReadColourTable(path))
         {
           for (const double part : entry.second.colour.value_or(Point{}))
           {
             Require(part >= 0 && part <= 1, "colours from 0 to 1");
           }
         }
       });
}

TEST(Fuzz, ImageHeaders)
{
  const Scratch scratch;
  std::vector<Sample> samples;
  for (const std::string name : { "a.nii", "a.nii.gz", "a.nrrd", "a.mha", "a.png", "a.tif" })
  {
    const Phantom head = Head({ 16, 16, name == "a.png" || name == "a.tif" ? 1 : 16 });
    WriteOptions options;
    options.execution = OneThread();
    WriteImage(scratch / name, head.grid, head.truth, options);
    samples.push_back({ name, scratch.Read(name), 360 });
  }
  Fuzz(samples, 1500, [](const std::string & path) { ReadAll(OpenImage(path, Serially())); });
}

TEST(Fuzz, SlicerSegmentations)
{
  const std::string header =
    "NRRD0004\ntype: unsigned char\ndimension: 4\nspace: left-posterior-superior\nsizes: 2 3 3 3\n"
    "space directions: none (1,0,0) (0,1,0) (0,0,2)\nkinds: list domain domain domain\nencoding: raw\nspace origin: "
    "(1,2,3)\n"
    "Segment0_ID:=a\nSegment0_Name:=A\nSegment0_Color:=0.5 1 "
    "0\nSegment0_LabelValue:=1\nSegment0_Layer:=0\nSegment0_Extent:=0 2 0 2 0 2\n"
    "Segment1_ID:=b\nSegment1_Name:=B\nSegment1_LabelValue:=1\nSegment1_Layer:=1\nSegment2_ID:=c\nSegment2_LabelValue:="
    "2\nSegment2_Layer:=1\n\n";
  Fuzz({ { "a.seg.nrrd", header + std::string(27, '\1') + std::string(27, '\2'), header.size() } },
       1500,
       [](const std::string & path) { ReadAll(OpenLabels(path, Serially())); });
}

TEST(Fuzz, DicomHeaders)
{
  SKIP_WITHOUT_DATA("dicom");
  std::vector<Sample> samples;
  for (const std::string series :
       { "dicom2nifti/ge", "dicom2nifti/philips", "dicom2nifti/compressed_rle", "dcm_qa_enh/siemens_xa10" })
  {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(RealData("dicom/" + series)), {});
    const std::string bytes = ReadFile(*files.begin());
    samples.push_back({ Text(samples.size(), ".dcm"), bytes, bytes.find("\xE0\x7F\x10") });
  }
  Fuzz(samples, 300, [](const std::string & path) { ReadAll(OpenImage(path, Serially())); });
}

TEST(Fuzz, Models)
{
  const Phantom head = Head({ 16, 16, 16 });
  const Subject subject = SubjectOf(head.grid, { head.t1 }, head.mask);
  std::vector<Sample> samples;
  for (const std::string method : { "kmeans", "knn", "parzen", "bayes", "trees", "mixture" })
  {
    Subject labelled = subject;
    labelled.training = method == "kmeans" || method == "mixture" ? nullptr : InMemory(head.truth);
    Recipe recipe;
    SetOption(recipe, "method", method);
    SetOption(recipe, "samples", "90");
    if (method != "mixture")
    {
      SetOption(recipe, "features", "intensity,gradient:16");
    }
    samples.push_back({ method + ".json", Segmenter(recipe, labelled, OneThread()).GetModel().ToJSON() });
  }
  Fuzz(samples, 600, [&](const std::string & path) {
    Outputs outputs;
    outputs.labels = Volume::Allocate(head.grid.extent, { Scalar::Int64 });
    Segmenter(Model::Load(path), subject, OneThread()).Segment(head.grid.extent, outputs, OneThread());
  });
}
