#include "batch/SkipRules.h"

#include "batch/BatchFolder.h"
#include "batch/Names.h"
#include "voxclass/Error.h"
#include "voxclass/Parse.h"

#include <algorithm>
#include <cmath>

namespace voxclass::batch
{
namespace
{
namespace fs = std::filesystem;

bool
IsOneOf(const std::string & word, std::initializer_list<std::string_view> words)
{
  return std::find(words.begin(), words.end(), word) != words.end();
}

/** The runs of letters, in lower case, also split where a capital follows a small letter: "T1BrainMask2" ends in
 * "brain", "mask". */
std::vector<std::string>
Words(const std::string & name)
{
  const std::locale & ascii = std::locale::classic();
  std::vector<std::string> words;
  char before = ' ';
  for (const char c : name)
  {
    if (std::isalpha(c, ascii))
    {
      if (!std::isalpha(before, ascii) || (std::islower(before, ascii) && std::isupper(c, ascii)))
      {
        words.emplace_back();
      }
      words.back() += std::tolower(c, ascii);
    }
    before = c;
  }
  return words;
}

bool
NamesLabels(const std::string & word)
{
  return IsOneOf(word,
                 { "mask",
                   "masks",
                   "brainmask",
                   "headmask",
                   "label",
                   "labels",
                   "labelmap",
                   "labelstr",
                   "labelsts",
                   "seg",
                   "segs",
                   "dseg",
                   "probseg",
                   "aseg",
                   "segmentation",
                   "segmentations",
                   "truth",
                   "groundtruth" });
}

/** The last part of a BIDS file name, such as "T1w"; empty for other names. */
std::string
BidsSuffix(const fs::path & file)
{
  const std::string stem = WithoutImageExtension(file.filename().string());
  const std::size_t last = stem.rfind('_');
  return stem.compare(0, 4, "sub-") == 0 && last != std::string::npos ? stem.substr(last + 1) : "";
}

/** Whether the values are 0 and 255, or 0 and whole numbers up to 15. For a scan, the answer costs at most one slice.
 */
bool
HoldsLabels(const Image & image)
{
  const Box & extent = image.grid.extent;
  const PixelFormat format = image.source->Format();
  std::int64_t bytes = 0;
  for (const std::string & file : image.files)
  {
    bytes += fs::file_size(file);
  }
  const bool isRaw = image.heldBytes == 0 && bytes >= extent.Count() * format.Bytes();
  const bool isAsSmallAsAMask = bytes < 4096 + extent.Count() / 16;
  if (format.components > 1 || !(isRaw || isAsSmallAsAMask))
  {
    return false;
  }

  std::array<bool, 3> seen{};
  std::vector<float> row(extent.Size(0));

  for (std::int64_t step = 0; step < extent.Size(2); ++step)
  {
    const std::int64_t z = (step + extent.Size(2) / 2) % extent.Size(2);
    const Volume slice = image.source->Load({ { 0, 0, z }, { extent.end[0], extent.end[1], z + 1 } });
    for (std::int64_t y = 0; y < extent.Size(1); ++y)
    {
      slice.ReadRow({ 0, y, z }, extent.Size(0), 0, row.data());
      for (const float value : row)
      {
        if (value != 255 && (value < 0 || value > 15 || value != std::floor(value)))
        {
          return false;
        }
        seen[value == 255 ? 2 : (value > 0 ? 1 : 0)] = true;
      }
    }
  }
  return seen[0] && seen[1] != seen[2];
}
} // namespace

std::string
ContentSkipReason(const Image & image, int channels)
{
  if (image.volumes > 1 && image.volumes != channels)
  {
    return Text("a time series of ", image.volumes, " volumes");
  }
  return HoldsLabels(image) ? "a mask or labels, by its values" : "";
}

std::string
FolderSkipReason(const fs::path & folder)
{
  const std::string name = LowerCase(folder.filename().string());
  std::error_code ignored;
  if (BatchFolder::IsOne(folder))
  {
    return "the output of another batch";
  }
  if (name == "derivatives")
  {
    return "derivatives";
  }
  if (IsOneOf(name, { "sourcedata", "code", "stimuli" }) &&
      fs::exists(folder.parent_path() / "dataset_description.json", ignored))
  {
    return "not the raw data of the BIDS data set";
  }
  return NamesLabels(name) ? "a folder of masks or labels, by its name" : "";
}

std::string
ImageSkipReason(const fs::path & relative)
{
  const std::string suffix = BidsSuffix(relative);
  const std::string file = relative.filename().string();
  const std::vector<std::string> words = Words(suffix.empty() ? WithoutImageExtension(file) : suffix);
  if (ImageExtension(file) == ".seg.nrrd" || std::any_of(words.begin(), words.end(), NamesLabels) ||
      (words.size() > 1 && words.back() == "gt"))
  {
    return "a mask or labels, by its name";
  }
  if (IsOneOf(suffix, { "bold", "dwi", "asl" }))
  {
    return "a time or diffusion series, by its name";
  }
  if (!suffix.empty() && IsOneOf(relative.parent_path().filename().string(), { "func", "dwi", "fmap", "perf" }))
  {
    return "not an anatomical scan, by its BIDS folder";
  }
  return {};
}

std::string
KindByName(const fs::path & file)
{
  if (std::string suffix = BidsSuffix(file); !suffix.empty())
  {
    return suffix;
  }
  static const std::map<std::string, std::string> contrasts{ { "t1", "T1w" },     { "t1w", "T1w" }, { "t2", "T2w" },
                                                             { "t2w", "T2w" },    { "pd", "PDw" },  { "pdw", "PDw" },
                                                             { "flair", "FLAIR" } };
  for (const std::string & word : Split(file.filename().string(), "_-. "))
  {
    if (const auto found = contrasts.find(word); found != contrasts.end())
    {
      return found->second;
    }
  }
  return {};
}
} // namespace voxclass::batch
