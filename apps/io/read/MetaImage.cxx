#include "io/FormatCodes.h"
#include "io/MutedLibraries.h"
#include "io/read/FileImage.h"
#include "io/read/StoredArray.h"
#include "voxclass/Error.h"

#include "metaImage.h"

#include <cstring>
#include <filesystem>

namespace voxclass
{
namespace
{
constexpr ScalarCodes<int> MetaTypes{ { MET_UCHAR,
                                        MET_CHAR,
                                        MET_USHORT,
                                        MET_SHORT,
                                        MET_UINT,
                                        MET_INT,
                                        MET_ULONG_LONG,
                                        MET_LONG_LONG,
                                        MET_FLOAT,
                                        MET_DOUBLE } };

std::optional<Scalar>
ReadScalar(int type)
{
  if (type >= MET_CHAR_ARRAY && type <= MET_DOUBLE_ARRAY)
  {
    type -= MET_CHAR_ARRAY - MET_CHAR;
  }
  // MetaIO's "long" has four bytes on every machine.
  return MetaTypes.Find(type == MET_LONG ? MET_INT : type == MET_ULONG ? MET_UINT : type);
}

[[noreturn]] void
RefuseInvalid(const std::string & path)
{
  throw Error(path, " is truncated or not a valid MetaImage file; export it again.");
}

/** MetaIO reads and writes beyond its arrays unless the header gives one number of axes that it can hold. */
void
CheckAxisCount(const InputFile & file)
{
  constexpr std::int64_t longestHeader = 1 << 20;
  std::string header = file.Head(1 << 12);
  if (header.find("ElementDataFile") == std::string::npos)
  {
    header = file.Head(longestHeader);
  }
  const std::size_t end = header.find("ElementDataFile");
  if (end == std::string::npos)
  {
    RefuseInvalid(file.Path());
  }
  header.resize(end);
  int counts = 0;
  std::istringstream lines(header);
  for (std::string line; std::getline(lines >> std::ws, line);)
  {
    if (line.rfind("NDims", 0) == 0)
    {
      const std::size_t digit = line.find_first_not_of(" \t=:", std::strlen("NDims"));
      if (digit == std::string::npos || digit != line.find_last_not_of(" \t\r") || line[digit] < '1' ||
          line[digit] > '9')
      {
        RefuseInvalid(file.Path());
      }
      ++counts;
    }
  }
  if (counts != 1)
  {
    RefuseInvalid(file.Path());
  }
}

std::shared_ptr<const void>
Decode(const std::string & path)
{
  const MutedLibraries muted;
  const auto meta = std::make_shared<MetaImage>();
  if (!meta->Read(path.c_str()))
  {
    RefuseInvalid(path);
  }
  meta->ElementByteOrderFix();
  return { meta, meta->ElementData() };
}
} // namespace

FileImage
OpenMetaImage(const std::string & path)
{
  FileImage image(path, "MetaImage");
  StoredArray array;
  array.file = std::make_shared<InputFile>(path);
  CheckAxisCount(*array.file);
  MetaImage meta;
  std::ifstream stream(path, std::ios::binary);
  if (const MutedLibraries muted; !meta.ReadStream(0, &stream, false) || meta.NDims() < 1)
  {
    RefuseInvalid(path);
  }
  const auto scalar = ReadScalar(meta.ElementType());
  if (!scalar)
  {
    RefuseInvalid(path);
  }

  const int axes = meta.NDims();
  const int dimension = std::min(axes, 3);
  Placement placement;
  for (int axis = 0; axis < dimension; ++axis)
  {
    placement.origin[axis] = meta.Position(axis);
    for (int row = 0; row < dimension; ++row)
    {
      placement.steps[axis][row] = meta.TransformMatrix()[axis * axes + row] * meta.ElementSpacing(axis);
    }
  }
  const int components = meta.ElementNumberOfChannels();
  image.SetShape(dimension,
                 { meta.DimSize(), meta.DimSize() + axes },
                 components,
                 placement.Scaled(image.MillimetresPer(meta.DistanceUnitsName())));
  // The format has no mark for colour.
  array.format = { *scalar, components, *scalar == Scalar::UInt8 && components == 3 && dimension == 2 };

  const std::string data = meta.ElementDataFileName();
  const bool isLocal = data == "LOCAL" || data == "Local" || data == "local";
  if (data.rfind("LIST", 0) == 0 || data.find('%') != std::string::npos)
  {
    throw Error(path,
                " keeps its slices in several files, and MetaIO does not notice when some are missing; save it as one "
                ".mha file.");
  }
  if (!isLocal)
  {
    const std::filesystem::path dataPath = std::filesystem::path(path).parent_path() / data;
    if (std::error_code code; !std::filesystem::is_regular_file(dataPath, code))
    {
      throw Error(path, " is truncated, or its data file \"", data, "\" is missing; copy them together.");
    }
    array.file = std::make_shared<InputFile>(dataPath.string());
  }
  if (!meta.BinaryData())
  {
    if (image.grid.extent.Count() > array.file->Size())
    {
      RefuseTruncated(array.file->Path());
    }
    image.files.push_back(array.file->Path());
    array.decode = [path] { return Decode(path); };
  }
  else
  {
    if (isLocal && !stream.good())
    {
      RefuseTruncated(path);
    }
    array.offset = isLocal && meta.HeaderSize() == 0 ? static_cast<std::int64_t>(stream.tellg()) : meta.HeaderSize();
    array.deflated = meta.CompressedData();
    array.swapped = meta.BinaryDataByteOrderMSB() != BigEndianMachine;
  }
  AttachVoxels(image, array);
  return image;
}
} // namespace voxclass
