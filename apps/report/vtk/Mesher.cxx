#include "report/vtk/Mesher.h"

#include <vtkCellArray.h>
#include <vtkFieldData.h>
#include <vtkFloatArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>
#include <vtkVector.h>
#include <vtkWindowedSincPolyDataFilter.h>
#include <vtkXMLPolyDataWriter.h>

#include <algorithm>
#include <vector>

namespace voxclass::report
{
namespace
{
using Triangle = std::array<vtkVector3f *, 3>;

vtkVector3f *
Vertices(vtkPolyData * mesh)
{
  return reinterpret_cast<vtkVector3f *>(vtkFloatArray::SafeDownCast(mesh->GetPoints()->GetData())->GetPointer(0));
}

template <typename TVisit>
void
ForEachTriangle(vtkPolyData * mesh, TVisit && visit)
{
  vtkVector3f * vertices = Vertices(mesh);
  vtkCellArray * cells = mesh->GetPolys();
  std::array<vtkIdType, 3> corners{};
  for (vtkIdType cell = 0, count = cells->GetNumberOfCells(), size = 0; cell < count; ++cell)
  {
    cells->GetCellAtId(cell, size, corners.data());
    const Triangle triangle{ vertices + corners[0], vertices + corners[1], vertices + corners[2] };
    visit(triangle, corners, (*triangle[1] - *triangle[0]).Cross(*triangle[2] - *triangle[0]));
  }
}

struct Shape
{
  double volume = 0;

  /** Per vertex, how fast the volume grows as it moves: along its normal, and as long as its share of the area. */
  std::vector<vtkVector3f> growth;
};

Shape
Measure(vtkPolyData * mesh)
{
  Shape shape{ 0, std::vector(mesh->GetNumberOfPoints(), vtkVector3f(0.F)) };
  ForEachTriangle(mesh, [&](const Triangle & triangle, const auto & corners, const vtkVector3f & twiceArea) {
    shape.volume += triangle[0]->Cast<double>().Dot(twiceArea.Cast<double>()) / 6;
    for (const vtkIdType corner : corners)
    {
      shape.growth[corner] += twiceArea * (1.F / 6);
    }
  });
  return shape;
}

/** In voxels from the first, with outward normals. */
vtkSmartPointer<vtkPolyData>
SmoothSurface(const MeshJob & job)
{
  const Box & box = job.grid.extent;
  vtkNew<vtkUnsignedCharArray> values;
  values->SetArray(job.inside, box.Count(), 1);
  vtkNew<vtkImageData> image;
  image->SetDimensions(box.Size(0), box.Size(1), box.Size(2));
  image->GetPointData()->SetScalars(values);

  vtkNew<vtkFlyingEdges3D> contour;
  contour->SetInputData(image);
  contour->SetValue(0, 0.5);
  contour->ComputeNormalsOff();
  contour->ComputeScalarsOff();
  vtkNew<vtkWindowedSincPolyDataFilter> smoother;
  smoother->SetInputConnection(contour->GetOutputPort());
  smoother->SetNumberOfIterations(20);
  smoother->SetPassBand(0.1);
  smoother->NonManifoldSmoothingOn();
  smoother->NormalizeCoordinatesOn();
  smoother->Update();
  return smoother->GetOutput();
}

/** Contouring cuts corners and smoothing shrinks thin parts; an even step along the normals gives the volume back. */
void
RestoreVolume(vtkPolyData * mesh, double volume)
{
  constexpr double LongestStep = 0.15;
  vtkVector3f * vertices = Vertices(mesh);
  for (int round = 0; round < 8; ++round)
  {
    Shape shape = Measure(mesh);
    if (std::abs(shape.volume - volume) < 1e-3 * volume)
    {
      return;
    }
    double area = 0;
    for (vtkVector3f & growth : shape.growth)
    {
      area += growth.Normalize();
    }
    const float step = std::clamp((volume - shape.volume) / area, -LongestStep, LongestStep);
    for (std::size_t vertex = 0; vertex < shape.growth.size(); ++vertex)
    {
      vertices[vertex] += shape.growth[vertex] * step;
    }
  }
}

void
MoveToPatient(vtkPolyData * mesh, const Grid & grid)
{
  vtkVector3f * vertices = Vertices(mesh);
  const Index & first = grid.extent.begin;
  std::for_each(vertices, vertices + mesh->GetNumberOfPoints(), [&](vtkVector3f & vertex) {
    const Point point =
      grid.ToPoint({ 1.0 * first[0] + vertex[0], 1.0 * first[1] + vertex[1], 1.0 * first[2] + vertex[2] });
    vertex.Set(point[0], point[1], point[2]);
  });
  const auto row = [&](int which) { return vtkVector3d(grid.direction[which].data()); };
  const bool mirrored = row(0).Cross(row(1)).Dot(row(2)) < 0;
  for (vtkIdType cell = 0; mirrored && cell < mesh->GetNumberOfPolys(); ++cell)
  {
    mesh->GetPolys()->ReverseCellAtId(cell);
  }
}

std::string
ToVtp(vtkPolyData * mesh)
{
  Shape shape = Measure(mesh);
  std::for_each(shape.growth.begin(), shape.growth.end(), [](vtkVector3f & growth) { growth.Normalize(); });
  vtkNew<vtkFloatArray> normals;
  normals->SetName("Normals");
  normals->SetNumberOfComponents(3);
  normals->SetArray(shape.growth.front().GetData(), 3 * shape.growth.size(), 1);
  mesh->GetPointData()->SetNormals(normals);
  vtkNew<vtkStringArray> space;
  space->SetName("SPACE");
  space->InsertNextValue("LPS");
  mesh->GetFieldData()->AddArray(space);
  mesh->GetPolys()->ConvertToSmallestStorage();

  vtkNew<vtkXMLPolyDataWriter> writer;
  writer->SetInputData(mesh);
  writer->WriteToOutputStringOn();
  writer->EncodeAppendedDataOff();
  writer->SetCompressorTypeToNone();
  writer->Write();
  mesh->GetPointData()->SetNormals(nullptr);
  return writer->GetOutputString();
}

/** VTK's own STL writer cannot write to memory. */
std::string
ToStl(vtkPolyData * mesh)
{
  const auto count = static_cast<std::uint32_t>(mesh->GetNumberOfPolys());
  std::string file = "VoxelClassifiers surface. SPACE=LPS";
  file.resize(80, ' ');
  file.reserve(84 + std::size_t{ 50 } * count);
  const auto append = [&](const auto & value) { file.append(reinterpret_cast<const char *>(&value), sizeof(value)); };
  append(count);
  ForEachTriangle(mesh, [&](const Triangle & triangle, const auto &, const vtkVector3f & twiceArea) {
    append(std::array{ twiceArea.Normalized(), *triangle[0], *triangle[1], *triangle[2] });
    append(std::uint16_t{ 0 });
  });
  return file;
}
} // namespace

void
VoxclassMesh(const MeshJob & job, std::string & file)
{
  const vtkSmartPointer<vtkPolyData> mesh = SmoothSurface(job);
  RestoreVolume(mesh, std::count(job.inside, job.inside + job.grid.extent.Count(), 1));
  MoveToPatient(mesh, job.grid);
  file = job.stl ? ToStl(mesh) : ToVtp(mesh);
}
} // namespace voxclass::report
