//! How much work it is to draw an SVG, judged before any is done.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Group, Node, Paint, Path, Tree};

use crate::media::steps::error::Unfit;

/// Work is counted in pixels filled with a plain colour, of which each takes about a nanosecond.
const MAX_WORK: f32 = 400e6;
// For each pixel:
const WORK_OF_A_GRADIENT: f32 = 6.0;
const WORK_OF_A_LAYER: f32 = 12.0;
const WORK_OF_A_FILTER_STAGE: f32 = 20.0;
const WORK_OF_AN_EMBEDDED_PICTURE: f32 = 20.0;
/// For each row of pixels that one line, curve or dash of an outline may cross.
const WORK_OF_AN_EDGE: f32 = 10.0;
const WORK_OF_A_DASH: f32 = 1000.0;
/// The library cuts a filter's region down to this many canvases.
const LARGEST_REGION: f32 = 25.0;

struct Estimate {
    canvas: [f32; 2],
    work: f32,
}

pub fn require_quick_to_draw(
    tree: &Tree,
    to_pixels: Transform,
    canvas: [u32; 2],
) -> Result<(), Unfit> {
    let mut estimate = Estimate { canvas: canvas.map(|side| side as f32), work: 0.0 };
    estimate.add_group(tree.root(), to_pixels);
    let why = "it has too many large shapes, layers, dashes or filters";
    if estimate.is_within_limit() { Ok(()) } else { Err(Unfit::CostlySvg(why)) }
}

/// The width and height of `area`, in pixels.
fn size_of(area: Option<Rect>, to_pixels: Transform) -> [f32; 2] {
    area.and_then(|it| it.transform(to_pixels)).map_or([0.0; 2], |it| [it.width(), it.height()])
}

impl Estimate {
    fn is_within_limit(&self) -> bool {
        self.work <= MAX_WORK
    }

    /// How many pixels of the canvas something of this size may cover.
    fn covered(&self, [width, height]: [f32; 2]) -> f32 {
        width.min(self.canvas[0]) * height.min(self.canvas[1])
    }

    fn add_group(&mut self, group: &Group, to_pixels: Transform) {
        let to_pixels = to_pixels.pre_concat(group.transform());
        if group.should_isolate() {
            let size @ [width, height] =
                size_of(group.layer_bounding_box().map(|it| it.to_rect()), to_pixels);
            let region = (width * height).min(LARGEST_REGION * self.covered(self.canvas));
            let stages: usize = group.filters().iter().map(|it| it.nodes().len()).sum();
            self.work += WORK_OF_A_LAYER * self.covered(size);
            self.work += WORK_OF_A_FILTER_STAGE * region * stages as f32;
        }
        for node in group.children() {
            if !self.is_within_limit() {
                return;
            }
            let mut of_subroots = to_pixels;
            match node {
                Node::Group(inner) => {
                    self.add_group(inner, to_pixels);
                    of_subroots = to_pixels.pre_concat(inner.transform());
                }
                Node::Path(path) => self.add_path(path, to_pixels),
                Node::Image(image) => {
                    let drawn = self.covered(size_of(Some(image.bounding_box()), to_pixels));
                    let decoded = image.size().width() * image.size().height();
                    self.work += WORK_OF_AN_EMBEDDED_PICTURE * (drawn + decoded);
                }
                Node::Text(_) => {}
            }
            // A node's subroots are its clip paths, masks and patterns.
            node.subroots(|root| self.add_group(root, of_subroots));
        }
    }

    fn add_path(&mut self, path: &Path, to_pixels: Transform) {
        let size = size_of(path.stroke_bounding_box(), to_pixels);
        let (fill, stroke) = (path.fill(), path.stroke());
        for paint in [fill.map(|it| it.paint()), stroke.map(|it| it.paint())].into_iter().flatten()
        {
            let per_pixel = if matches!(paint, Paint::Color(_)) { 1.0 } else { WORK_OF_A_GRADIENT };
            self.work += per_pixel * self.covered(size);
            // A pattern's tile is drawn whole, however little of it shows.
            if let Paint::Pattern(pattern) = paint {
                let to_pixels = to_pixels.pre_concat(pattern.transform());
                let [width, height] = size_of(Some(pattern.rect().to_rect()), to_pixels);
                self.work += WORK_OF_A_LAYER * width * height;
            }
        }
        let corners = path.data().points().windows(2);
        let length: f32 = corners.map(|pair| pair[0].distance(pair[1])).sum();
        let dash: Option<f32> =
            stroke.and_then(|it| it.dasharray()).map(|it| it.iter().sum::<f32>() / it.len() as f32);
        let dashes = dash.map_or(0.0, |dash| length / dash);
        let width = stroke.map_or(0.0, |it| it.width().get());
        let (across, down) = to_pixels.get_scale();
        let rows = (length + width * (path.data().len() as f32 + dashes)) * across.max(down);
        let most_rows = (path.data().len() as f32 + dashes) * self.canvas[1];
        self.work += WORK_OF_AN_EDGE * rows.min(most_rows) + WORK_OF_A_DASH * dashes;
    }
}
