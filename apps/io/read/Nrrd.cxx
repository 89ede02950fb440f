#include "io/FormatCodes.h"
#include "io/read/FileImage.h"
#include "io/read/StoredArray.h"
#include "voxclass/Error.h"

#include "NrrdIO.h"

#include <filesystem>
#include <mutex>

namespace voxclass
{
namespace
{
constexpr ScalarCodes<int> NrrdTypes{ { nrrdTypeUChar,
                                        nrrdTypeChar,
                                        nrrdTypeUShort,
                                        nrrdTypeShort,
                                        nrrdTypeUInt,
                                        nrrdTypeInt,
                                        nrrdTypeULLong,
                                        nrrdTypeLLong,
                                        nrrdTypeFloat,
                                        nrrdTypeDouble } };

using OwnedText = std::unique_ptr<char, decltype(&std::free)>;
using Fields = std::map<std::string, std::string>;

std::shared_ptr<Nrrd>
Load(const std::string & path, NrrdIoState * state)
{
  static std::mutex sharedErrorLog;
  const std::lock_guard lock(sharedErrorLog);
  std::shared_ptr<Nrrd> nrrd(nrrdNew(), nrrdNuke);
  if (nrrdLoad(nrrd.get(), path.c_str(), state) != 0)
  {
    // The last line of the log is the cause: "[nrrd] function: cause".
    std::string cause = OwnedText(biffGetDone(NRRD), std::free).get();
    cause.erase(cause.find_last_not_of('\n') + 1);
    cause.erase(0, cause.rfind('\n') + 1);
    cause.erase(0, cause.find(": ") + 2);
    throw Error(path, " is truncated or not a valid NRRD file (", cause.substr(0, 200), "); export it again.");
  }
  return nrrd;
}

Fields
ReadFields(const Nrrd & nrrd)
{
  Fields fields;
  for (unsigned int i = 0; i < nrrdKeyValueSize(&nrrd); ++i)
  {
    fields[nrrd.kvp[2 * i]] = nrrd.kvp[2 * i + 1];
  }
  return fields;
}

/** Reads the numbers of a field. False if there is no such field. */
template <typename... TNumbers>
bool
ReadNumbers(const Fields & fields, const std::string & key, const std::string & path, TNumbers &... numbers)
{
  const auto field = fields.find(key);
  if (field == fields.end())
  {
    return false;
  }
  std::istringstream text(field->second);
  if (!(text >> ... >> numbers))
  {
    throw Error(path, " is corrupt: its field ", key, " does not hold numbers; save it again.");
  }
  return true;
}

std::vector<Segment>
ReadSegments(Fields & fields, const std::string & path)
{
  std::vector<Segment> segments;
  for (int number = 0; fields.count(Text("Segment", number, "_ID")) != 0; ++number)
  {
    const std::string prefix = Text("Segment", number, '_');
    Segment & segment = segments.emplace_back();
    segment.style.name = fields[prefix + "Name"];
    segment.layer = number;
    ReadNumbers(fields, prefix + "Layer", path, segment.layer);
    if (int value = 0; ReadNumbers(fields, prefix + "LabelValue", path, value))
    {
      segment.value = value;
    }
    if (Point rgb{}; ReadNumbers(fields, prefix + "Color", path, rgb[0], rgb[1], rgb[2]) ||
                     ReadNumbers(fields, prefix + "DefaultColor", path, rgb[0], rgb[1], rgb[2]))
    {
      segment.style.colour = { std::clamp(rgb[0], 0.0, 1.0),
                               std::clamp(rgb[1], 0.0, 1.0),
                               std::clamp(rgb[2], 0.0, 1.0) };
    }
  }
  return segments;
}

bool
IsSpatial(const Nrrd & nrrd, unsigned int axis)
{
  const int kind = nrrd.axis[axis].kind;
  if (nrrd.spaceDim > 0 && std::any_of(nrrd.axis, nrrd.axis + nrrd.dim, [](const auto & any) {
        return std::isfinite(any.spaceDirection[0]);
      }))
  {
    return std::isfinite(nrrd.axis[axis].spaceDirection[0]);
  }
  return kind == nrrdKindUnknown || kind == nrrdKindDomain || kind == nrrdKindSpace;
}

Placement
ReadPlacement(const Nrrd & nrrd, unsigned int firstAxis, int dimension, FileImage & image)
{
  Placement placement;
  const unsigned int rows = std::min(nrrd.spaceDim, 3U);
  for (int axis = 0; axis < dimension; ++axis)
  {
    const NrrdAxisInfo & info = nrrd.axis[firstAxis + axis];
    if (rows > 0 && std::isfinite(info.spaceDirection[0]))
    {
      std::copy_n(info.spaceDirection, rows, placement.steps[axis].begin());
    }
    else if (std::isfinite(info.spacing))
    {
      placement.steps[axis][axis] = info.spacing;
      if (std::isfinite(info.min))
      {
        placement.origin[axis] = info.min + (info.center == nrrdCenterNode ? 0 : info.spacing / 2);
      }
    }
  }
  if (std::isfinite(nrrd.spaceOrigin[0]))
  {
    std::copy_n(nrrd.spaceOrigin, rows, placement.origin.begin());
  }
  if (dimension == 2)
  {
    placement.steps[2] = Unit(Cross(placement.steps[0], placement.steps[1]));
  }

  if (nrrd.space == nrrdSpaceRightAnteriorSuperior || nrrd.space == nrrdSpaceRightAnteriorSuperiorTime)
  {
    placement = placement.Mirrored();
  }
  if (nrrd.space == nrrdSpaceLeftAnteriorSuperior || nrrd.space == nrrdSpaceLeftAnteriorSuperiorTime)
  {
    for (Point & step : placement.steps)
    {
      step[1] = -step[1];
    }
    placement.origin[1] = -placement.origin[1];
  }
  const char * unit = rows > 0 ? nrrd.spaceUnits[0] : nrrd.axis[firstAxis].units;
  return placement.Scaled(image.MillimetresPer(unit != nullptr ? unit : ""));
}

void
Locate(StoredArray & array, const NrrdIoState & state, FileImage & image)
{
  const bool isRaw = state.encoding == nrrdEncodingRaw;
  array.deflated = state.encoding == nrrdEncodingGzip;
  std::vector<std::string> dataFiles(state.dataFN, state.dataFN + state.dataFNArr->len);
  for (std::string & file : dataFiles)
  {
    file = (std::filesystem::path(image.name).parent_path() / file).string();
  }
  if (state.dataFile != nullptr && state.dataFNFormat == nullptr && (isRaw || (array.deflated && state.byteSkip >= 0)))
  {
    if (!dataFiles.empty())
    {
      array.file = std::make_shared<InputFile>(dataFiles[0]);
    }
    array.offset = ftello(state.dataFile);
    array.skipped = array.deflated ? std::min(state.byteSkip, 1L << 40) : 0;
    array.swapped = state.endian == (BigEndianMachine ? airEndianLittle : airEndianBig);
    return;
  }
  // Text takes at least a byte for each value.
  if (dataFiles.empty() && state.dataFNFormat == nullptr && !array.deflated &&
      image.grid.extent.Count() > array.file->Size())
  {
    RefuseTruncated(image.name);
  }
  image.files.insert(image.files.end(), dataFiles.begin(), dataFiles.end());
  array.decode = [path = image.name] {
    const std::shared_ptr<Nrrd> nrrd = Load(path, nullptr);
    return std::shared_ptr<const void>(nrrd, nrrd->data);
  };
}
} // namespace

FileImage
OpenNrrd(const std::string & path)
{
  FileImage image(path, "NRRD");
  StoredArray array;
  array.file = std::make_shared<InputFile>(path);
  if (array.file->Head(4) != "NRRD")
  {
    throw Error(path, " is corrupt or not an NRRD file; check its extension, or export it again.");
  }
  const std::shared_ptr<NrrdIoState> state(nrrdIoStateNew(), [](NrrdIoState * used) {
    airFclose(used->dataFile);
    nrrdIoStateNix(used);
  });
  state->skipData = AIR_TRUE;
  state->keepNrrdDataFileOpen = AIR_TRUE;
  const std::shared_ptr<Nrrd> header = Load(path, state.get());
  const Nrrd & nrrd = *header;

  // The axes are: perhaps the components, then space, then the volumes.
  const unsigned int first = IsSpatial(nrrd, 0) ? 0 : 1;
  int dimension = 0;
  while (dimension < 3 && first + dimension < nrrd.dim && IsSpatial(nrrd, first + dimension))
  {
    ++dimension;
  }
  const auto scalar = NrrdTypes.Find(nrrd.type);
  if (!scalar || (dimension == 2 && first + 3 < nrrd.dim))
  {
    throw Error(path,
                " has a voxel type or an order of axes that ITK does not write; save it again with ITK or 3D Slicer.");
  }
  std::vector<std::int64_t> sizes(nrrd.dim - first);
  std::transform(
    nrrd.axis + first, nrrd.axis + nrrd.dim, sizes.begin(), [](const NrrdAxisInfo & axis) { return axis.size; });

  Placement placement = ReadPlacement(nrrd, first, dimension, image);
  Fields fields = ReadFields(nrrd);
  image.segments = ReadSegments(fields, path);
  // Slicer's first segmentations are in RAS without saying so, and their origin is that of the uncropped image.
  if (Point low{}, high{};
      nrrd.spaceDim == 4 &&
      ReadNumbers(fields, "Segmentation_Extent", path, low[0], high[0], low[1], high[1], low[2], high[2]))
  {
    placement = placement.Mirrored();
    for (int axis = 0; axis < 3; ++axis)
    {
      placement.origin = placement.origin + low[axis] * placement.steps[axis];
    }
  }
  const std::int64_t components = first == 1 ? nrrd.axis[0].size : 1;
  image.SetShape(dimension, sizes, components, placement);

  const int kind = nrrd.axis[0].kind;
  const bool alpha = kind == nrrdKind4Color || kind == nrrdKindRGBAColor;
  array.format = {
    *scalar, static_cast<int>(components), alpha || kind == nrrdKind3Color || kind == nrrdKindRGBColor, alpha
  };
  Locate(array, *state, image);
  AttachVoxels(image, array);
  // Slicer saves a time sequence with its list axis first.
  if (first == 1 && image.segments.empty() && (kind == nrrdKindList || kind == nrrdKindTime))
  {
    image.volumes *= components;
  }
  return image;
}
} // namespace voxclass
