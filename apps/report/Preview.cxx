#include "report/Preview.h"

#include "report/Encoding.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{

/** Of a page of 5 MB; the plots and the text take less than the rest. */
constexpr double MostEncodedBytes = 4.3e6;

/** Browsers limit a canvas's sides and area. */
constexpr std::int64_t MostShownSide = 8192;
constexpr std::int64_t MostShownVoxels = 12'000'000;

/** Thins the axis that is finest in millimetres until at most `most` voxels remain. */
Lattice
Thinned(const Lattice & full, const Grid & grid, std::int64_t most)
{
  Lattice lattice = full;
  while (lattice.Count() > most || *std::max_element(lattice.size.begin(), lattice.size.end()) > MostShownSide)
  {
    const auto pitch = [&](int axis) {
      return lattice.size[axis] > 1 ? lattice.step[axis] * grid.spacing[axis] : HUGE_VAL;
    };
    const int axis = std::min({ 2, 1, 0 }, [&](int a, int b) { return pitch(a) < pitch(b); });
    lattice.step[axis] += full.step[axis];
    lattice.size[axis] = (full.size[axis] - 1) / (lattice.step[axis] / full.step[axis]) + 1;
  }
  return lattice;
}

Lattice
KeptLattice(const Grid & grid, const Execution & execution)
{
  const Box & box = grid.extent;
  const std::int64_t most = std::clamp<std::int64_t>(execution.pieceBytes / 8, 1 << 20, 1 << 24);
  return Thinned({ box.begin, { 1, 1, 1 }, { box.Size(0), box.Size(1), box.Size(2) } }, grid, most);
}

std::optional<Range>
GainRange(const Bytes & bias)
{
  std::vector<float> gains;
  for (std::size_t at = 0, stride = bias.size() / 100000 * 2 + 1; at < bias.size(); at += stride)
  {
    if (bias[at] != 0)
    {
      gains.push_back(std::exp((bias[at] - 128) / 100.F));
    }
  }
  if (gains.empty())
  {
    return {};
  }
  std::sort(gains.begin(), gains.end());
  return Range{ gains[gains.size() / 100], gains[gains.size() - 1 - gains.size() / 100] };
}
} // namespace

Preview::Preview(const Segmenter & segmenter, const Execution & execution)
  : m_Subject(segmenter.GetSubject())
  , m_Kept(KeptLattice(m_Subject.grid, execution))
  , m_Classes(m_Kept.Count())
  , m_Confidence(m_Kept.Count())
  , m_Bias(segmenter.GetModel().Info().correctsBias ? m_Kept.Count() : 0)
{}

std::int64_t
Preview::HeldBytes(const Grid & grid, const Execution & execution)
{
  // Four bytes are kept per voxel, and about as many again are in use while encoding.
  return 9 * KeptLattice(grid, execution).Count();
}

void
Preview::Add(const Piece & piece, const Execution & execution)
{
  ForEachLatticeRow(m_Kept, piece.box, execution, [&](const Index & row, std::int64_t offset) {
    const ClassNumber * numbers = piece.classes.At<ClassNumber>(row);

    std::vector<float> input(m_Bias.empty() ? 0 : piece.box.Size(0));
    if (!input.empty())
    {
      piece.channels.ReadRow(row, input.size(), 0, input.data());
    }
    const float * corrected = input.empty() ? nullptr : piece.outputs.corrected.At<float>(row);
    for (std::int64_t x = 0, width = piece.box.Size(0), step = m_Kept.step[0]; x < width; x += step, ++offset)
    {
      if (numbers[x] == 0)
      {
        continue;
      }
      m_Classes[offset] = numbers[x];

      if (corrected != nullptr && input[x] != 0)
      {
        m_Bias[offset] = ToByte(128 + 100 * std::log(input[x] / corrected[x * piece.channels.Count()]));
      }
    }
  });
  if (piece.outputs.confidence)
  {
    AddConfidence(piece, execution);
  }
}

void
Preview::AddConfidence(const Piece & piece, const Execution & execution)
{
  const std::int64_t step = m_Kept.step[0], skipped = (piece.box.begin[0] - m_Kept.first[0] + step - 1) / step;
  ForEachLatticeRow(m_Kept, piece.box, execution, [&](Index row, std::int64_t offset) {
    std::int64_t x = row[0] + skipped * step - piece.box.begin[0];
    row[0] = piece.box.begin[0];
    const float * confidence = piece.outputs.confidence.At<float>(row);
    for (offset += skipped; x < piece.box.Size(0); x += step, ++offset)
    {
      m_Confidence[offset] = m_Classes[offset] == 0 ? 0 : 1 + ToByte(20 * confidence[x]);
    }
  });
}

std::string
Preview::EncodeConfidence(const Lattice & shown) const
{
  return Deflated(Pick(m_Confidence, shown).data(), shown.Count());
}

template <typename T>
std::vector<T>
Preview::Pick(const std::vector<T> & kept, const Lattice & shown) const
{
  std::vector<T> values(shown.Count());
  const auto along = [&](int axis, std::int64_t index) {
    return (shown.first[axis] + index * shown.step[axis] - m_Kept.first[axis]) / m_Kept.step[axis];
  };
  T * value = values.data();
  ForEachRow({ {}, shown.size }, [&](const Index & row) {
    const T * from = &kept[Box{ {}, m_Kept.size }.Offset({ along(0, 0), along(1, row[1]), along(2, row[2]) })];
    for (std::int64_t x = 0, count = shown.size[0], step = shown.step[0] / m_Kept.step[0]; x < count; ++x)
    {
      *value++ = from[x * step];
    }
  });
  return values;
}

EncodedPreview
Preview::Encode(const Lattice & shown,
                const std::vector<ShownImage> & images,
                const std::vector<ClassInfo> & classes,
                const Execution & execution) const
{
  EncodedPreview encoded;
  encoded.lattice = shown;
  encoded.columns = std::clamp<std::int64_t>(
    std::llround(std::sqrt(1.0 * shown.size[2] * shown.size[1] / shown.size[0])), 1, shown.size[2]);
  encoded.images.resize(images.size());
  const std::vector<Bytes> volumes = ReadImages(m_Subject, shown, images, execution);
  execution.ForEach(3 + images.size(), [&](std::int64_t task, int) {
    if (task == 0)
    {
      const auto numbers = Pick(m_Classes, shown);
      encoded.classes = Deflated(numbers.data(), numbers.size() * sizeof(ClassNumber));
      encoded.thumbnail = Thumbnail(m_Subject.grid, shown, volumes.front(), numbers, classes);
    }
    else if (task == 1)
    {
      encoded.confidence = EncodeConfidence(shown);
    }
    else if (task == 2 && !m_Bias.empty())
    {
      const Bytes bias = Pick(m_Bias, shown);
      encoded.bias = Deflated(bias.data(), bias.size());
      encoded.gain = GainRange(bias);
    }
    else if (task > 2)
    {
      // Several channels share the room at a lower quality, rather than at a lower resolution.
      const int quality = images.size() == 1 ? 80 : 130 / images.size();
      encoded.images[task - 3] =
        Mosaic(volumes[task - 3], shown.size, images[task - 3].components, encoded.columns, quality);
    }
  });
  return encoded;
}

EncodedPreview
Preview::Encode(const Box & bounds,
                const std::vector<ShownImage> & images,
                const std::vector<ClassInfo> & classes,
                const Execution & execution) const
{
  Lattice cropped = m_Kept;
  for (int axis = 0; axis < 3 && !bounds.Empty(); ++axis)
  {
    const std::int64_t margin = bounds.Size(axis) / 32 + 3;
    const auto nearest = [&](std::int64_t index) {
      return std::clamp<std::int64_t>((index - m_Kept.first[axis]) / m_Kept.step[axis], 0, m_Kept.size[axis] - 1);
    };
    const std::int64_t first = nearest(bounds.begin[axis] - margin);
    cropped.first[axis] += first * m_Kept.step[axis];
    cropped.size[axis] = nearest(bounds.end[axis] - 1 + margin) - first + 1;
  }
  for (std::int64_t most = MostShownVoxels;;)
  {
    EncodedPreview encoded = Encode(Thinned(cropped, m_Subject.grid, most), images, classes, execution);
    std::size_t bytes = encoded.classes.size() + encoded.confidence.size() + encoded.bias.size();
    for (const std::string & image : encoded.images)
    {
      bytes += image.size();
    }
    if (bytes <= MostEncodedBytes)
    {
      return encoded;
    }
    most = encoded.lattice.Count() * MostEncodedBytes / bytes;
  }
}
} // namespace voxclass::report
