#include "io/Inflater.h"
#include "io/dicom/Attributes.h"
#include "io/dicom/DicomFrame.h"
#include "io/dicom/ElementWalk.h"
#include "voxclass/Error.h"

#include "gdcmReader.h"
#include "gdcmTrace.h"
#include "voxclass/Parse.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>

namespace voxclass
{
namespace
{
using gdcm::Tag;

constexpr std::int64_t LongestSide = 16384;
const char * const Truncated = "is truncated or corrupt";

template <typename T>
std::string
OrEmpty(const std::optional<T> & value)
{
  return value ? Text(*value) : "";
}

/** Descriptions are ASCII, UTF-8 or, in Europe and America, Latin-1. */
std::string
ToUtf8(const std::string & text, const std::string & characterSet)
{
  if (characterSet == "ISO_IR 192")
  {
    return text;
  }
  const std::vector<unsigned char> codePoints(text.begin(), text.end());
  return std::filesystem::path(std::u32string(codePoints.begin(), codePoints.end())).u8string();
}

void
ReadShared(const Attributes & top, DicomFile & file)
{
  const auto number = [&](std::uint16_t element) { return top.Binary<std::uint16_t>({ 0x0028, element }).value_or(0); };
  file.instanceUid = top.String({ 0x0008, 0x0018 });
  file.modality = top.String({ 0x0008, 0x0060 });
  const std::string characterSet = top.String({ 0x0008, 0x0005 });
  file.description = ToUtf8(top.String({ 0x0008, 0x103e }), characterSet);
  for (const Tag & tag : { Tag(0x0010, 0x0010), Tag(0x0010, 0x0020), Tag(0x0010, 0x0030), Tag(0x0008, 0x0050) })
  {
    for (const std::string & part : Split(ToUtf8(top.String(tag), characterSet), "^=_, "))
    {
      file.identifiers.push_back(part);
    }
  }
  file.seriesUid = top.String({ 0x0020, 0x000e });
  file.seriesNumber = top.Number({ 0x0020, 0x0011 });
  file.instanceNumber = top.Number({ 0x0020, 0x0013 });
  file.samples = std::max<int>(number(0x0002), 1);
  file.photometric = top.String({ 0x0028, 0x0004 });
  file.frameCount = static_cast<std::int64_t>(std::clamp(top.Number({ 0x0028, 0x0008 }).value_or(1), 1.0, 2e9));
  file.rows = number(0x0010);
  file.columns = number(0x0011);
  file.bitsAllocated = number(0x0100);
  file.bitsStored = number(0x0101) > 0 && number(0x0101) < file.bitsAllocated ? number(0x0101) : file.bitsAllocated;
  file.isSigned = number(0x0103) == 1;

  const std::string type = top.String({ 0x0008, 0x0008 });
  const auto isOfType = [&](const char * word) { return type.find(word) != std::string::npos; };
  file.mosaic = isOfType("MOSAIC");
  file.auxiliary =
    isOfType("LOCALIZER") || isOfType("SCREEN SAVE") || file.modality == "SEG" || file.modality == "RTDOSE";
}

/** Each attribute comes from the frame's functional group, else from the shared one, else from the file. */
DicomFrame
ReadFrame(const Attributes & own, const Attributes & shared, const Attributes & top)
{
  const auto group = [&](const Tag & tag) {
    for (const Attributes * groups : { &own, &shared })
    {
      if (const Attributes item = groups->FirstItem(tag); item.Exists())
      {
        return item;
      }
    }
    return top;
  };
  DicomFrame frame;
  const auto position = group({ 0x0020, 0x9113 }).Numbers({ 0x0020, 0x0032 });
  const auto axes = group({ 0x0020, 0x9116 }).Numbers({ 0x0020, 0x0037 });
  if (position.size() == 3 && axes.size() == 6)
  {
    const Point along = Unit({ axes[0], axes[1], axes[2] });
    const Point down = Unit({ axes[3], axes[4], axes[5] });
    frame.placed = Length(Cross(along, down)) > 0.5 && Length({ position[0], position[1], position[2] }) < 1e9;
    if (frame.placed)
    {
      frame.position = { position[0], position[1], position[2] };
      frame.axes = { along, down };
    }
  }
  const Attributes measures = group({ 0x0028, 0x9110 });
  auto spacing = measures.Numbers({ 0x0028, 0x0030 });
  if (spacing.size() != 2)
  {
    spacing = top.Numbers({ 0x0018, 0x1164 });
  }
  // DICOM gives the distance between the rows first.
  if (spacing.size() == 2)
  {
    frame.spacing = { std::abs(spacing[1]), std::abs(spacing[0]) };
  }
  else if (frame.placed)
  {
    frame.spacing = {};
  }
  frame.thickness = std::abs(measures.Number({ 0x0018, 0x0050 }).value_or(0));

  const Attributes rescale = group({ 0x0028, 0x9145 });
  if (const double slope = rescale.Number({ 0x0028, 0x1053 }).value_or(0); slope != 0)
  {
    frame.slope = slope;
  }
  frame.intercept = rescale.Number({ 0x0028, 0x1052 }).value_or(0);

  const Attributes content = group({ 0x0020, 0x9111 });
  const Attributes type = group({ 0x0018, 0x9226 });
  const auto either = [](const std::string & first, const std::string & second) {
    return first.empty() ? second : first;
  };
  auto & values = frame.distinctions;
  values[EchoNumber] = OrEmpty(top.Number({ 0x0018, 0x0086 }));
  values[EchoTime] = either(OrEmpty(group({ 0x0018, 0x9114 }).Binary<double>({ 0x0018, 0x9082 })),
                            OrEmpty(top.Number({ 0x0018, 0x0081 })));
  values[ImageType] = either(type.String({ 0x0008, 0x9007 }), top.String({ 0x0008, 0x0008 }));
  if (const std::string component = type.String({ 0x0008, 0x9208 }); !component.empty())
  {
    values[ImageType] += ' ' + component;
  }
  values[Stack] = content.String({ 0x0020, 0x9056 });
  values[TemporalPosition] =
    either(OrEmpty(content.Binary<std::uint32_t>({ 0x0020, 0x9128 })), OrEmpty(top.Number({ 0x0020, 0x0100 })));
  values[InversionTime] = OrEmpty(top.Number({ 0x0018, 0x0082 }));
  values[TriggerTime] = either(OrEmpty(group({ 0x0018, 0x9118 }).Binary<double>({ 0x0020, 0x9153 })),
                               OrEmpty(top.Number({ 0x0018, 0x1060 })));
  values[AcquisitionNumber] =
    either(OrEmpty(content.Binary<std::uint16_t>({ 0x0020, 0x9156 })), OrEmpty(top.Number({ 0x0020, 0x0012 })));
  values[AcquisitionTime] = either(content.String({ 0x0018, 0x9074 }), top.String({ 0x0008, 0x0032 }));
  return frame;
}

bool
HasAllPixels(const ElementWalk & walk, std::int64_t fileBytes, const DicomFile & file)
{
  const double samples = file.photometric == "YBR_FULL_422" ? 2 : file.samples;
  const double needed = samples * file.rows * file.columns * file.frameCount * file.bitsAllocated / 8;
  if (walk.deflated)
  {
    return needed <= BestDeflateRatio * fileBytes;
  }
  return walk.sound && (walk.pixelBytes.value_or(0) >= needed || walk.fragments.value_or(0) >= file.frameCount);
}

/** Whether a file that does not get as far as its pixels was meant to be a slice, and not a report or a directory. */
bool
IsMeantAsSlice(const ElementWalk & walk, const DicomFile & file)
{
  if (walk.storageClass.empty())
  {
    return !walk.sound || file.modality.empty() || file.modality == "CT" || file.modality == "MR";
  }
  const auto ctMrAndPet = { "2", "2.1", "2.2", "4", "4.1", "4.4", "128", "128.1", "130" };
  return walk.headerBytes == 0 || std::any_of(ctMrAndPet.begin(), ctMrAndPet.end(), [&](const char * suffix) {
           return walk.storageClass == Text("1.2.840.10008.5.1.4.1.1.", suffix);
         });
}

/** False for a DICOM file that is no image. */
bool
ReadInto(const std::shared_ptr<DicomFile> & file, DicomFrames & frames)
{
  const InputFile input(file->path);
  std::ifstream stream(file->path, std::ios::binary);
  const ElementWalk walk = WalkElements(stream, input.Size());
  std::istringstream header(input.Head(walk.headerBytes));
  gdcm::Reader reader;
  reader.SetStream(header);
  const bool parsed = walk.headerBytes > 0 && reader.Read();
  const Attributes top(reader.GetFile().GetDataSet());
  ReadShared(top, *file);

  const bool describesPixels = file->rows > 0 && file->columns > 0 && file->bitsAllocated > 0;
  if (!describesPixels && !IsMeantAsSlice(walk, *file))
  {
    return false;
  }
  if (!(parsed || walk.deflated) || !describesPixels || !HasAllPixels(walk, input.Size(), *file))
  {
    file->damage = Truncated;
  }
  else if (std::max(file->rows, file->columns) > LongestSide)
  {
    file->damage =
      Text("claims ", file->columns, " x ", file->rows, " pixels, beyond the limit of ", LongestSide, " a side");
  }
  if (!file->damage.empty())
  {
    return true;
  }

  const Attributes shared = top.FirstItem({ 0x5200, 0x9229 });
  const std::vector<Attributes> perFrame = top.Items({ 0x5200, 0x9230 });
  if (perFrame.size() != file->frameCount)
  {
    // Without a group for each frame, only a single frame has a position.
    frames.push_back(ReadFrame({}, shared, top));
    frames[0].placed = frames[0].placed && file->frameCount == 1;
  }
  else
  {
    for (const Attributes & groups : perFrame)
    {
      frames.push_back(ReadFrame(groups, shared, top));
    }
  }
  for (std::size_t index = 0; index < frames.size(); ++index)
  {
    frames[index].file = file;
    frames[index].index = index;
  }
  return true;
}
} // namespace

bool
IsDicomFile(const std::string & path)
{
  std::string head(DicomPreambleBytes + 4, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), head.size());
  // Old files have no preamble, and begin with a low element of group 2 or 8.
  const bool beginsWithTag =
    (head[0] == 2 || head[0] == 8) && head[1] == 0 && static_cast<unsigned char>(head[2]) <= 0x18 && head[3] == 0;
  const bool hasLength = (head[4] >= 'A' && head[4] <= 'Z' && head[5] >= 'A' && head[5] <= 'Z') ||
                         (head[4] != 0 && head[5] == 0 && head[6] == 0 && head[7] == 0);
  return head.compare(DicomPreambleBytes, 4, "DICM") == 0 || (beginsWithTag && hasLength);
}

DicomHeader
ReadDicomHeader(const std::string & path)
{
  static std::once_flag silenced;
  std::call_once(silenced, [] {
    gdcm::Trace::WarningOff();
    gdcm::Trace::ErrorOff();
  });

  const auto file = std::make_shared<DicomFile>();
  file->path = path;
  DicomFrames frames;
  if (!IsDicomFile(path))
  {
    // A file that was cut within its preamble, or cannot be opened, is known by its name alone.
    if (!HasDicomExtension(path))
    {
      return {};
    }
    file->damage = "is empty, truncated or unreadable";
    return { file, {} };
  }
  try
  {
    if (!ReadInto(file, frames))
    {
      return {};
    }
  }
  catch (const std::exception &)
  {
    file->damage = Truncated;
    frames.clear();
  }
  return { file, frames };
}
} // namespace voxclass
