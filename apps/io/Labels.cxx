#include "io/FormatCodes.h"
#include "io/Sources.h"
#include "io/read/FileImage.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
/** Turns `convert(values)`, where `values` are the components of a voxel, into the image's only component. */
template <typename TResult, typename TConvert>
void
ConvertVoxels(Image & image, TConvert convert)
{
  image.source = SlabSource({ ScalarOf<TResult>() }, image.grid, [inner = image.source, convert](const Volume & slab) {
    const int components = inner->Format().components;
    std::vector<double> row(slab.box.Size(0));
    std::vector<double> voxels(row.size() * components);
    FillRows(slab, [&](const Index & start, std::int64_t count, void * results) {
      // Asking for a row at a time keeps no more than a slice of a file that streams.
      const Volume stored = inner->Load({ start, { start[0] + count, start[1] + 1, start[2] + 1 } });
      for (int component = 0; component < components; ++component)
      {
        stored.ReadRow(start, count, component, row.data());
        CopyStrided(row.data(), sizeof(double), &voxels[component], components * sizeof(double), sizeof(double), count);
      }
      for (std::int64_t x = 0; x < count; ++x)
      {
        static_cast<TResult *>(results)[x] = static_cast<TResult>(convert(&voxels[x * components]));
      }
    });
  });
  image.volumes = 1;
}

std::optional<Label>
WholeNumber(double value, const std::string & name)
{
  if (std::isnan(value))
  {
    return {};
  }
  constexpr double scalingError = 0.01; // Of labels that were stored with a slope.
  const double whole = std::rint(value);
  if (!Holds(Scalar::Int32, whole) || std::abs(value - whole) > scalingError)
  {
    throw Error(name,
                " holds the value ",
                value,
                ", but labels are whole numbers of at most 32 bits; give a label map, and resample labels only by "
                "nearest neighbour.");
  }
  return static_cast<Label>(whole);
}

/** The same where `convert` gives a label, or none. */
template <typename TConvert>
void
ConvertLabels(Image & image, std::optional<Label> unlabelled, const TConvert & convert)
{
  if (unlabelled && Holds(Scalar::Int32, *unlabelled))
  {
    return ConvertVoxels<std::int32_t>(
      image, [convert, blank = *unlabelled](const double * values) { return convert(values).value_or(blank); });
  }
  ConvertVoxels<double>(image, [convert](const double * values) {
    const std::optional<Label> label = convert(values);
    return label ? static_cast<double>(*label) : std::nan("");
  });
}

/** Gives each segment a label of its own: its value, unless an earlier segment has that. */
std::vector<Label>
NumberSegments(FileImage & image)
{
  Label highest = 0;
  for (const Segment & segment : image.segments)
  {
    highest = std::max(highest, segment.value.value_or(1));
  }
  std::vector<Label> labels;
  for (const Segment & segment : image.segments)
  {
    Label label = segment.value.value_or(1);
    if (label == 0 || image.styles.count(label) != 0)
    {
      if (segment.value)
      {
        image.notes.push_back(Text("The segment \"",
                                   segment.style.name,
                                   "\" of ",
                                   image.name,
                                   " shares the value ",
                                   label,
                                   " and became ",
                                   highest + 1,
                                   "."));
      }
      label = ++highest;
    }
    image.styles[label] = segment.style;
    labels.push_back(label);
  }
  return labels;
}

void
MergeLayers(FileImage & image, std::optional<Label> unlabelled)
{
  struct Layer
  {
    std::map<double, Label> labels;
    Label anyValue = 0;
  };
  const std::vector<Label> labels = NumberSegments(image);
  std::vector<Layer> layers(image.source->Format().components);
  for (std::size_t i = 0; i < labels.size(); ++i)
  {
    const Segment & segment = image.segments[i];
    if (segment.layer < 0 || segment.layer >= layers.size())
    {
      throw Error(
        image.name, " is corrupt: a segment lies in layer ", segment.layer, " of ", layers.size(), "; save it again.");
    }
    (segment.value ? layers[segment.layer].labels[*segment.value] : layers[segment.layer].anyValue) = labels[i];
  }
  if (layers.size() == 1 && layers[0].anyValue == 0 && image.source->Format().IsInteger())
  {
    return;
  }
  if (layers.size() > 1)
  {
    image.notes.push_back(
      Text(image.name, " has ", layers.size(), " layers; voxels that lie in two segments count as unlabelled."));
  }

  ConvertLabels(image, unlabelled, [layers](const double * values) -> std::optional<Label> {
    Label result = 0;
    for (const Layer & layer : layers)
    {
      if (const double value = *values++; value != 0 && !std::isnan(value))
      {
        const auto found = layer.labels.find(value);
        const Label label = found != layer.labels.end() ? found->second : layer.anyValue;
        if (label != 0 && result != 0)
        {
          return {};
        }
        result += label;
      }
    }
    return result;
  });
}

[[noreturn]] void
RefuseComponents(const Image & image, const char * role)
{
  throw Error(image.name,
              " has ",
              image.source->Format().components,
              " values for each voxel, but ",
              role,
              " has one; save the volume that you mean as a file of its own.");
}

bool
IsColourOrAlpha(const PixelFormat & format)
{
  return format.colour || format.alpha;
}
} // namespace

Image
OpenLabels(const std::string & path, const ReadOptions & options)
{
  FileImage image = OpenAnyFormat(path, options, Content::Labels);
  const PixelFormat format = image.source->Format();
  if (!image.segments.empty())
  {
    MergeLayers(image, options.unlabelled);
  }
  else if (IsColourOrAlpha(format))
  {
    ConvertLabels(image, options.unlabelled, [format, path](const double * values) -> std::optional<Label> {
      const int channels = format.Channels();
      if (format.alpha && values[channels] == 0)
      {
        return {};
      }
      if (!std::equal(values + 1, values + channels, values))
      {
        throw Error(path, " is painted in colours, which are no label numbers; save it as a grey or an indexed image.");
      }
      return WholeNumber(values[0], path);
    });
  }
  else if (format.components > 1)
  {
    RefuseComponents(image, "a label map");
  }
  else if (!format.IsInteger())
  {
    ConvertLabels(image, options.unlabelled, [path](const double * value) { return WholeNumber(*value, path); });
  }
  return image;
}

Image
OpenMask(const std::string & path, const ReadOptions & options)
{
  FileImage image = OpenAnyFormat(path, options, Content::Labels);
  const PixelFormat format = image.source->Format();
  if (format.components > 1 && image.segments.empty() && !IsColourOrAlpha(format))
  {
    RefuseComponents(image, "a mask");
  }
  if (format.components > 1 || !format.IsInteger())
  {
    ConvertVoxels<std::uint8_t>(image, [format](const double * values) {
      const int channels = format.Channels();
      return (!format.alpha || values[channels] != 0) &&
             std::any_of(values, values + channels, [](double value) { return std::abs(value) > 0; });
    });
  }
  return image;
}

Image
Renumber(Image labels, const std::map<Label, Label> & numbers)
{
  const auto renumbered = [numbers](Label label) {
    const auto found = numbers.find(label);
    return found == numbers.end() ? label : found->second;
  };
  std::map<Label, ClassStyle> styles;
  for (const auto & [label, style] : labels.styles)
  {
    styles[renumbered(label)] = style;
  }
  labels.styles = styles;
  const auto unlabelled = labels.source->Format().IsInteger() ? std::optional<Label>(0) : std::nullopt;
  ConvertLabels(labels, unlabelled, [renumbered, name = labels.name](const double * value) {
    const std::optional<Label> label = WholeNumber(*value, name);
    return label ? renumbered(*label) : label;
  });
  return labels;
}
} // namespace voxclass
