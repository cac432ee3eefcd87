#!/bin/sh
# Makes every file in this folder from one synthetic chirp, with ffmpeg 5.1 and opusenc.
# `chirp` in ../decoder/signal.rs computes the same samples.
set -e
cd "$(dirname "$0")"

# chirp RATE SAMPLES: a sweep that rises from 300 Hz by 1200 Hz a second, as 16-bit WAV.
chirp() {
    ffmpeg -v error -f lavfi -i "aevalsrc=0.5*sin(2*PI*(300*t+600*t*t)):s=$1" \
        -af "atrim=end_sample=$2" -bitexact -f wav -
}
encode() { ffmpeg -v error -y -f wav -i - "$@"; }
short() { chirp 8000 3001 | encode "$@"; }
long() { chirp 8000 16001 | encode "$@"; }

short -bitexact chirp.wav
short -frame_size 256 -metadata_header_padding 0 chirp.flac
short -c:a flac -f ogg flac.oga
short chirp.aiff
short -c:a alac alac.m4a
short -c:a pcm_s16le chirp.caf
short -c:a pcm_mulaw mulaw.wav
short -c:a pcm_alaw alaw.wav
short -c:a adpcm_ms ms-adpcm.wav
short -c:a adpcm_ima_wav ima-adpcm.wav
short -c:a aac -b:a 32k -movflags +faststart aac.m4a
short -c:a aac -b:a 32k aac.aac
short -c:a libvorbis short.ogg
short -b:a 24k -write_xing 0 -id3v2_version 0 headerless.mp3
short -c:a libmp3lame -b:a 24k mp3.wav
long -c:a aac -b:a 16k -frag_duration 300000 fragments.m4a
short -ac 2 -b:a 16k stereo.mp3
short -c:a ac3 -ar 32000 -b:a 32k ac3.mp4
short -c:a libmp3lame -b:a 24k -strict -1 mp3.mp4
short -c:a alac alac.caf
short -f aiff - >piped.aiff
short -f caf - >piped.caf
long -b:a 16k chirp.mp3
long -c:a libvorbis -page_duration 250000 chirp.ogg

picture="-f lavfi -i color=s=16x16:r=10:d=0.4"
short $picture -map 1 -map 0 -c:v mpeg4 -c:a aac -b:a 32k video.mp4
short -f lavfi -i color=s=16x16:r=1:d=1 -map 0 -map 1 -c:v png -b:a 24k cover.mp3
short $picture -map 1 -c:v mpeg4 mute.mp4

# These settings avoid the speech mode of Opus, whose filters turn phases by a few samples.
chirp 48000 48001 | opusenc --quiet --ignorelength --padding 0 --music --bitrate 32 --max-delay 200 - chirp.opus
chirp 48000 9601 | opusenc --quiet --ignorelength --padding 0 --bitrate 96 --framesize 2.5 - tiny-packets.opus
chirp 48000 9601 | encode -af "pan=5.1|c2=c0" -c:a libopus -application lowdelay -b:a 128k surround.opus
chirp 48000 9601 | encode -c:a libopus -application lowdelay -b:a 32k opus.mp4
