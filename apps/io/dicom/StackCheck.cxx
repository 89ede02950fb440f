#include "io/dicom/DicomFrame.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <filesystem>
#include <iomanip>

namespace voxclass
{
namespace
{
bool
Near(double a, double b)
{
  return std::abs(a - b) <= 0.05 * std::max(a, b);
}

bool
IsMultiple(double gap, double step)
{
  return gap > 1.5 * step && Near(gap / step, std::rint(gap / step));
}

std::string
NameOf(const DicomFrame & frame)
{
  const std::string name = std::filesystem::path(frame.file->path).filename().string();
  return frame.file->frameCount > 1 ? Text("frame ", frame.index + 1, " of ", name) : name;
}

/** The first wide gap at which the files' numbering skips about as many slices as would fit. */
std::optional<std::size_t>
FindSkippedNumber(const DicomFrames & frames, const std::vector<double> & gaps)
{
  std::vector<double> skips;
  skips.reserve(gaps.size());
  for (std::size_t i = 0; i < gaps.size(); ++i)
  {
    skips.push_back(
      std::abs(frames[i + 1].file->instanceNumber.value_or(0) - frames[i].file->instanceNumber.value_or(0)));
  }
  const double usual = *std::min_element(skips.begin(), skips.end());
  if (usual == 0 || 2 * std::count(skips.begin(), skips.end(), usual) < skips.size())
  {
    return {};
  }
  for (std::size_t i = 0; i < gaps.size(); ++i)
  {
    const double beside = std::min({ gaps[i], gaps[i > 0 ? i - 1 : i], gaps[std::min(i + 1, gaps.size() - 1)] });
    if (skips[i] > usual && gaps[i] > 1.1 * beside && gaps[i] > 0.6 * beside * (skips[i] / usual - 1))
    {
      return i;
    }
  }
  return {};
}

/** The first of a run of gaps that are a multiple of those around them, with no thicker slices to explain it. */
std::optional<std::size_t>
FindHole(const DicomFrames & frames, const std::vector<double> & gaps)
{
  const bool thicknessVaries = std::any_of(frames.begin(), frames.end(), [&](const DicomFrame & frame) {
    return !Near(frame.thickness, frames[0].thickness);
  });
  for (std::size_t begin = 0, end = 0; begin < gaps.size(); begin = end)
  {
    const double gap = gaps[begin];
    while (end < gaps.size() && Near(gaps[end], gap))
    {
      ++end;
    }
    // Where one thickness comes at one distance before and after, a multiple of it is no second block of the protocol.
    const bool enclosed = begin > 0 && std::any_of(gaps.begin() + end, gaps.end(), [&](double later) {
                            return Near(later, gaps[begin - 1]);
                          });
    if (enclosed && !thicknessVaries && IsMultiple(gap, gaps[begin - 1]))
    {
      return begin;
    }
    if (end - begin > 2 || end - begin == gaps.size())
    {
      continue;
    }
    const double before = gaps[begin > 0 ? begin - 1 : end];
    const double after = gaps[end < gaps.size() ? end : begin - 1];
    const bool isMultiple = IsMultiple(gap, std::min(before, after)) && gap > std::max(before, after);
    const bool explained =
      thicknessVaries && std::max(frames[begin].thickness, frames[begin + 1].thickness) > 0.8 * gap;
    if (!explained && (isMultiple || gap > 3 * std::max(before, after)))
    {
      return begin;
    }
  }
  return {};
}
} // namespace

std::string
FindStackProblem(const DicomFrames & frames)
{
  const DicomFrame & first = frames[0];
  const DicomFile & file = *first.file;
  if (file.mosaic)
  {
    return "It is a mosaic, with its slices tiled into one picture; convert it with dcm2niix.";
  }
  if (!first.placed && (frames.size() > 1 || file.frameCount > 1))
  {
    return "Its images have no positions, so they are no volume; give one single-frame file, or convert it with "
           "dcm2niix.";
  }
  if (first.spacing[0] == 0 || first.spacing[1] == 0)
  {
    return "It has no pixel spacing, so its size is unknown; export it again.";
  }
  const bool isColour = file.samples == 3 && file.bitsAllocated == 8;
  const bool isGrey = file.samples == 1 && file.photometric != "PALETTE COLOR";
  if ((file.bitsAllocated != 8 && file.bitsAllocated != 16 && file.bitsAllocated != 32) || (!isGrey && !isColour))
  {
    return Text("Its pixels (",
                file.photometric,
                ", ",
                file.bitsAllocated,
                " bits) are neither grey values nor 8-bit colours; convert it to NRRD or NIfTI.");
  }

  std::vector<double> gaps;
  for (std::size_t i = 1; i < frames.size(); ++i)
  {
    const DicomFrame & frame = frames[i];
    // Over the whole slice, the spacing may add up to a tenth of a pixel.
    if (std::abs(frame.spacing[0] / first.spacing[0] - 1) * file.columns > 0.1 ||
        std::abs(frame.spacing[1] / first.spacing[1] - 1) * file.rows > 0.1)
    {
      return Text("The pixel spacing varies between ",
                  NameOf(first),
                  " and ",
                  NameOf(frame),
                  "; put slices of one spacing into a folder of their own.");
    }
    if (frame.file->samples != file.samples || frame.file->photometric != file.photometric)
    {
      return Text(
        "The kind of pixel varies between ", NameOf(first), " and ", NameOf(frame), "; export the series again.");
    }
    gaps.push_back(Dot(frame.position - frames[i - 1].position, first.Normal()));
    if (gaps.back() < SamePosition)
    {
      return Text("Two different slices, ",
                  NameOf(frames[i - 1]),
                  " and ",
                  NameOf(frame),
                  ", have the same position (a duplicate); remove one, or convert the series with dcm2niix.");
    }
  }
  if (gaps.empty())
  {
    return "";
  }

  auto missing = FindSkippedNumber(frames, gaps);
  if (!missing)
  {
    missing = FindHole(frames, gaps);
  }
  if (!missing)
  {
    return "";
  }
  return Text("A slice is missing: there is a gap of ",
              std::setprecision(4),
              gaps[*missing],
              " mm between ",
              NameOf(frames[*missing]),
              " and ",
              NameOf(frames[*missing + 1]),
              "; copy the whole series again.");
}
} // namespace voxclass
