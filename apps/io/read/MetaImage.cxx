#include "io/FormatCodes.h"
#include "io/MutedLibraries.h"
#include "io/read/FileImage.h"
#include "io/read/StoredArray.h"
#include "voxclass/Error.h"

#include "metaImage.h"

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
  const bool isSeveralFiles = data.rfind("LIST", 0) == 0 || data.find('%') != std::string::npos;
  if (isSeveralFiles && meta.CompressedData())
  {
    throw Error(path, " lists compressed slices, whose checksums MetaIO does not check; save it as one .mha file.");
  }
  if (!isLocal && !isSeveralFiles)
  {
    array.file = std::make_shared<InputFile>((std::filesystem::path(path).parent_path() / data).string());
  }
  if (isSeveralFiles || !meta.BinaryData())
  {
    if (!isSeveralFiles && image.grid.extent.Count() > array.file->Size())
    {
      RefuseTruncated(array.file->Path());
    }
    array.decode = [path] { return Decode(path); };
  }
  else
  {
    if (isLocal && !stream)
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
