#include "job/Inputs.h"

#include "io/SoftBrush.h"
#include "io/Sources.h"
#include "job/Channels.h"
#include "report/Styles.h"
#include "tables/ColourTable.h"
#include "tables/Landmarks.h"
#include "voxclass/Error.h"
#include "voxclass/Padding.h"

#include <algorithm>

namespace voxclass
{
namespace
{
constexpr Box FirstVoxel{ {}, { 1, 1, 1 } };

SourcePointer
SourceOf(const std::optional<Image> & image)
{
  return image ? image->source : nullptr;
}

/** Non-zero where both are. `coverage` has 8 bits. */
SourcePointer
Intersect(const SourcePointer & mask, const SourcePointer & coverage, const Grid & grid)
{
  if (!mask || !coverage)
  {
    return mask ? mask : coverage;
  }
  return SlabSource({ Scalar::UInt8 }, grid, [=](const Volume & slab) {
    const Volume inside = mask->Load(slab.box);
    const Volume covered = coverage->Load(slab.box);
    std::vector<float> values(slab.box.Size(0));
    FillRows(slab, [&](const Index & start, std::int64_t count, void * row) {
      inside.ReadRow(start, count, 0, values.data());
      std::transform(values.begin(),
                     values.end(),
                     covered.At<std::uint8_t>(start),
                     static_cast<std::uint8_t *>(row),
                     [](float value, std::uint8_t flag) { return value != 0 && flag != 0; });
    });
  });
}

void
LeaveOutPadding(LoadedSubject & loaded, std::optional<Label> unlabelled, const Execution & execution)
{
  const Padding padding = FindPadding(loaded.subject, unlabelled, execution);
  loaded.masksPadding = !padding.keptForClass;
  if (padding.keptForClass)
  {
    loaded.notes.push_back(Text("The padding was kept, since most of class ", *padding.keptForClass, " lies in it."));
  }
  if (!padding.mask)
  {
    return;
  }
  loaded.subject.mask = padding.mask;
  loaded.paddingVoxels = padding.voxels;
  loaded.notes.push_back(Text(padding.voxels,
                              " voxels of padding (value ",
                              Joined(padding.values, ", "),
                              ") were left out and labelled 0; --mask none keeps them."));
}
} // namespace

Inputs::Inputs(const JobInputs & paths, std::optional<Label> unlabelled, const Execution & execution)
  : m_Channels(OpenChannels(paths, execution))
  , m_Unlabelled(unlabelled)
{
  for (auto channel = m_Channels.begin(); channel != m_Channels.end(); ++channel)
  {
    if (channel->volumes > 1)
    {
      channel->notes.push_back(Text("The ", channel->volumes, " volumes of ", channel->name, " are used as channels."));
    }
    if (channel != m_Channels.begin())
    {
      *channel = Align(*channel, Reference(), Content::Intensities);
    }
  }
  const ReadOptions options{ "", 0, execution };
  if (paths.mask != "auto" && paths.mask != "none" && !paths.mask.empty())
  {
    m_Mask = Align(OpenMask(paths.mask, options), Reference(), Content::Labels);
  }
  if (!paths.training.empty())
  {
    const Image labels = OpenLabels(paths.training, { "", unlabelled, execution });
    m_Training = Align(paths.renumbering.empty() ? labels : Renumber(labels, paths.renumbering),
                       Reference(),
                       Content::Labels,
                       unlabelled.value_or(0));
  }
  if (!paths.regions.empty())
  {
    m_Regions = Align(OpenLabels(paths.regions, options), Reference(), Content::Labels);
  }
  for (const std::string & path : paths.priorImages)
  {
    m_Priors.push_back(Align(OpenImage(path, options), Reference(), Content::Probabilities));
  }
  for (const Image * image : All())
  {
    m_Files.insert(m_Files.end(), image->files.begin(), image->files.end());
    m_Identifiers.insert(m_Identifiers.end(), image->identifiers.begin(), image->identifiers.end());
    m_Notes.insert(m_Notes.end(), image->notes.begin(), image->notes.end());
  }

  if (!paths.landmarkFile.empty())
  {
    m_Landmarks = ReadLandmarks(paths.landmarkFile);
    if (m_Landmarks.empty())
    {
      throw Error(paths.landmarkFile, " holds no placed point; place one, or leave the landmarks out.");
    }
    m_Files.push_back(paths.landmarkFile);
  }
  m_Landmarks.insert(m_Landmarks.end(), paths.landmarks.begin(), paths.landmarks.end());
  if (!paths.colourTable.empty())
  {
    m_ColourTable = ReadColourTable(paths.colourTable);
    m_Files.push_back(paths.colourTable);
  }
}

std::vector<Image *>
Inputs::All()
{
  std::vector<Image *> all;
  for (auto * images : { &m_Channels, &m_Priors })
  {
    for (Image & image : *images)
    {
      all.push_back(&image);
    }
  }
  for (auto * image : { &m_Mask, &m_Training, &m_Regions })
  {
    if (*image)
    {
      all.push_back(&**image);
    }
  }
  return all;
}

Subject
Inputs::ToSubject() const
{
  Subject subject;
  subject.grid = Reference().grid;
  subject.modality = Reference().modality;
  for (const Image & image : m_Channels)
  {
    subject.images.push_back(image.source);
  }
  for (const Image & image : m_Priors)
  {
    subject.priors.push_back(image.source);
  }
  subject.mask = SourceOf(m_Mask);
  subject.training = SourceOf(m_Training);
  subject.regions = SourceOf(m_Regions);
  subject.landmarks = m_Landmarks;
  if (m_Training)
  {
    subject.styles = m_Training->styles;
  }
  OverrideStyles(subject.styles, m_ColourTable);
  return subject;
}

MemoryNeeds
Inputs::Needs(const FeatureList & features)
{
  MemoryNeeds needs(Reference().grid, FeatureHalo(features, ToSubject()));
  for (const Image * image : All())
  {
    needs.AddInput(*image);
  }
  return needs;
}

void
Inputs::Read(const MemoryNeeds::Plan & plan)
{
  const auto read = [&](Image & image) {
    if (plan.loadsAll)
    {
      image = Resident(image);
    }
    else if (image.heldBytes > 0)
    {
      image.source->Load(FirstVoxel);
    }
  };
  // A DICOM series spreads its own files over the threads.
  std::vector<Image *> singleFiles;
  for (Image * image : All())
  {
    if (image->fileFormat == "DICOM")
    {
      read(*image);
    }
    else
    {
      singleFiles.push_back(image);
    }
  }
  plan.execution.ForEach(singleFiles.size(), [&](std::int64_t i, int) { read(*singleFiles[i]); });
}

LoadedSubject
Inputs::Finish(bool findsPadding, const Execution & execution) const
{
  if (m_Training && IsPicture(m_Training->name))
  {
    RefuseSoftBrush(*m_Training);
  }
  LoadedSubject loaded{ ToSubject(), Reference(), false, 0, m_Notes };
  if (m_Mask)
  {
    // A model that was fitted within such a mask has not seen padding, and should not meet it in the next scan.
    float corner = 0;
    m_Mask->source->Load(FirstVoxel).ReadRow({}, 1, 0, &corner);
    loaded.masksPadding = corner == 0;
  }
  else if (findsPadding)
  {
    LeaveOutPadding(loaded, m_Unlabelled, execution);
  }
  loaded.subject.mask = Intersect(loaded.subject.mask, Reference().coverage, Reference().grid);
  return loaded;
}

LoadedSubject
LoadSubject(const JobInputs & paths, const Recipe & recipe, const Resources & resources)
{
  Inputs inputs(paths, recipe.unlabelled, resources.ToExecution());
  const MemoryNeeds::Plan plan = inputs.Needs(recipe.features).MakePlan(resources);
  inputs.Read(plan);
  return inputs.Finish(paths.mask == "auto", plan.execution);
}
} // namespace voxclass
