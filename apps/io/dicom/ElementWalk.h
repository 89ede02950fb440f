#ifndef voxclass_io_dicom_ElementWalk_h
#define voxclass_io_dicom_ElementWalk_h

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

namespace voxclass
{
/** What following the lengths of a DICOM file's elements shows. GDCM trusts them: it allocates whatever they claim,
 * and fills pixels that are missing with zeros. */
struct ElementWalk
{
  /** Whether every element up to the end of the pixel data lies within the file. */
  bool sound = true;

  /** How much of the file GDCM can safely parse: the sound elements before the pixel data. */
  std::int64_t headerBytes = 0;

  std::string storageClass;

  /** The whole data set is compressed, so nothing is known of it. */
  bool deflated = false;

  /** The length of plain pixel data, or the number of fragments of compressed ones. */
  std::optional<std::int64_t> pixelBytes;
  std::optional<std::int64_t> fragments;
};

constexpr int DicomPreambleBytes = 128;

ElementWalk
WalkElements(std::istream & file, std::int64_t size);
} // namespace voxclass

#endif
