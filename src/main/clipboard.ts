import electron, { clipboard, nativeImage, type NativeImage } from 'electron'

/** Copies text, or a PNG's bytes. Electron 41 and 45 have no way of copying a picture in common. */
export async function copyToClipboard(content: string | Uint8Array): Promise<void> {
  if (typeof content === 'string') return clipboard.writeText(content)
  const png = Buffer.from(content)
  const older = clipboard as { writeImage?: (image: NativeImage) => void }
  if (older.writeImage) older.writeImage(nativeImage.createFromBuffer(png))
  else await clipboard.write([new electron.ClipboardItem({ 'image/png': new Blob([png]) })])
}
