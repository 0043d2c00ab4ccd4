//! H.264 and AAC in an MP4, for a machine with no ffmpeg. A film is put together in memory.

use crate::{FrameRate, FrameSize, encode::wav::WavRange, rate::SAMPLE_HZ};
use muxide::api::{AacProfile, AudioCodec, Muxer, MuxerBuilder, VideoCodec};
use openh264::{
    OpenH264API,
    encoder::{BitRate, Encoder, EncoderConfig, FrameType, IntraFramePeriod, QpRange, VuiConfig},
    formats::YUVBuffer,
};
use openh264_sys2::{ENCODER_OPTION_TRACE_LEVEL, WELS_LOG_QUIET};
use rusty_aac::{AacEncoder, AacEncoderConfig, AdtsHeader, write_adts_header};
use std::{error::Error, io::Write};

/// The longer side, and the shorter.
pub(crate) const LARGEST_SIZE: FrameSize = FrameSize::new(3840, 2160);
/// The muxer's offsets have 32 bits, and the sound needs room too.
const MOST_PICTURE_BYTES: u64 = 3800 << 20;
const KEY_FRAME_SECONDS: f64 = 2.0;
/// The narrow range of quantisers decides the quality. The bit rate only has to stay out of its way.
const QUANTISERS: QpRange = QpRange::new(18, 22);
const BITS_A_SECOND: u32 = 200_000_000;
const SOUND_BITS_A_SECOND: u32 = 256_000;
const ADTS_HEADER_BYTES: usize = 7;
const AAC_LOW_COMPLEXITY: u8 = 2;

pub(crate) type EncodeResult<T> = Result<T, Box<dyn Error>>;

/// Encodes pictures into a stream that [`Mp4::add`] takes: for each, a 32-bit length, a key-frame flag and its bytes.
pub(crate) struct H264 {
    encoder: Encoder,
    pub stream: Vec<u8>,
}

impl H264 {
    pub fn new(rate: FrameRate) -> EncodeResult<Self> {
        let config = EncoderConfig::new()
            .skip_frames(false)
            .adaptive_quantization(false)
            .background_detection(false)
            .qp(QUANTISERS)
            .bitrate(BitRate::from_bps(BITS_A_SECOND))
            .max_frame_rate(openh264::encoder::FrameRate::from_hz(rate.fps() as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(rate.frames_in(KEY_FRAME_SECONDS) as u32))
            .vui(VuiConfig::bt709());
        let mut encoder = Encoder::with_api_config(OpenH264API::from_source(), config)?;
        let mut level = WELS_LOG_QUIET;
        // SAFETY: The option reads one integer during the call, and the wrapper itself sets it to this value.
        #[expect(unsafe_code, reason = "the wrapper quiets the library only after it has warned about the bit rate")]
        unsafe {
            encoder.raw_api().set_option(ENCODER_OPTION_TRACE_LEVEL, (&raw mut level).cast())
        };
        Ok(Self { encoder, stream: Vec::new() })
    }

    pub fn feed(&mut self, planes: Vec<u8>, size: FrameSize) -> EncodeResult<()> {
        let encoded = self.encoder.encode(&YUVBuffer::from_vec(planes, size.width as usize, size.height as usize))?;
        let bytes = encoded.to_vec();
        self.stream.extend(u32::try_from(bytes.len())?.to_le_bytes());
        self.stream.push(u8::from(encoded.frame_type() == FrameType::IDR));
        self.stream.extend(bytes);
        Ok(())
    }
}

pub(crate) struct Mp4<'a, W> {
    muxer: Muxer<W>,
    rate: FrameRate,
    sound: Option<WavRange<'a>>,
    frames: u64,
    picture_bytes: u64,
}

impl<'a, W: Write> Mp4<'a, W> {
    pub fn new(
        file: W,
        FrameSize { width, height }: FrameSize,
        rate: FrameRate,
        sound: Option<WavRange<'a>>,
    ) -> EncodeResult<Self> {
        let codec = if sound.is_some() { AudioCodec::Aac(AacProfile::Lc) } else { AudioCodec::None };
        let builder = MuxerBuilder::new(file).video(VideoCodec::H264, width, height, rate.fps());
        Ok(Self { muxer: builder.audio(codec, SAMPLE_HZ as u32, 2).build()?, rate, sound, frames: 0, picture_bytes: 0 })
    }

    pub fn add(&mut self, mut stream: &[u8]) -> EncodeResult<()> {
        self.picture_bytes += stream.len() as u64;
        if self.picture_bytes > MOST_PICTURE_BYTES {
            let limit_mib = MOST_PICTURE_BYTES >> 20;
            return Err(format!("the built-in encoder's limit is {limit_mib} MiB; install ffmpeg").into());
        }
        while let Some(([length @ .., is_key], rest)) = stream.split_first_chunk::<5>() {
            let (frame, later) =
                rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or("a frame is cut short")?;
            stream = later;
            self.muxer.write_video(self.rate.seconds_at(self.frames), frame, *is_key != 0)?;
            self.frames += 1;
        }
        Ok(())
    }

    pub fn finish(mut self) -> EncodeResult<()> {
        if let Some(sound) = &self.sound {
            let mut aac = encode_sound(sound)?;
            // The first packet only primes the decoder. The muxer cannot mark it so, and it would make the sound late.
            let packets = std::iter::from_fn(|| aac.next_packet().ok()).skip(1);
            for (index, packet) in (0..).zip(packets) {
                let header = write_adts_header(&AdtsHeader {
                    object_type: AAC_LOW_COMPLEXITY,
                    sample_rate: SAMPLE_HZ as u32,
                    channels: 2,
                    frame_length: ADTS_HEADER_BYTES + packet.data.len(),
                    header_len: ADTS_HEADER_BYTES,
                });
                let seconds = f64::from(index * packet.duration) / SAMPLE_HZ as f64;
                self.muxer.write_audio(seconds, &[header, packet.data].concat())?;
            }
        }
        Ok(self.muxer.finish()?)
    }
}

fn encode_sound(WavRange { path, samples }: &WavRange) -> EncodeResult<AacEncoder> {
    let mut wav = hound::WavReader::open(path)?;
    wav.seek(u32::try_from(samples.start)?)?;
    let full_scale = (1 << (wav.spec().bits_per_sample - 1)) as f32;
    let mut levels = wav.samples::<i32>().take(2 * (samples.end - samples.start) as usize).peekable();
    let mut aac = AacEncoder::new(AacEncoderConfig { bitrate_bps: SOUND_BITS_A_SECOND, ..Default::default() });
    while levels.peek().is_some() {
        let second = levels.by_ref().take(2 * SAMPLE_HZ as usize).map(|level| Ok(level? as f32 / full_scale));
        aac.push_pcm(&second.collect::<EncodeResult<Vec<f32>>>()?, 2, SAMPLE_HZ as u32)?;
    }
    aac.finish();
    Ok(aac)
}
