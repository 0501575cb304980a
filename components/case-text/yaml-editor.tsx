import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { editorTheme, useEditorView } from '../ui/code-mirror';

export interface YamlEditorProps {
  label: string;
  /** Taken when it changes. While the user types, pass the same value: the editor holds the live text. */
  source: { text: string };
  error?: { message: string; line?: number; column?: number };
  /** A new object moves the cursor to the error. */
  reveal?: object;
  onChange(text: string): void;
}

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--color-focus)' },
  { tag: tags.comment, color: 'var(--color-muted)' },
]);

const theme = EditorView.theme({
  '.cm-gutters': { background: 'var(--color-panel)', color: 'var(--color-muted)', border: 'none' },
  // The library draws these as data: images, which the page's security policy refuses.
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    background: 'var(--color-bad-soft)',
    textDecoration: 'underline wavy var(--color-bad)',
  },
  '.cm-lint-marker-error': {
    content: 'normal',
    width: '8px',
    height: '8px',
    margin: '3px',
    borderRadius: '50%',
    background: 'var(--color-bad)',
  },
  '.cm-tooltip': { background: 'var(--color-panel)', borderColor: 'var(--color-strong-line)' },
});

function rangeOf(
  { doc }: EditorState,
  { line = 1, column = 1 }: NonNullable<YamlEditorProps['error']>,
): { from: number; to: number } {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return { from: from + column - 1 < to ? from + column - 1 : from, to };
}

/** It has an undo of its own, because text with a mistake in it is not yet a version of the case. */
export default function YamlEditor({ label, source, error, reveal, onChange }: YamlEditorProps): ReactNode {
  const { parent, view } = useEditorView();
  const changed = useEffectEvent(onChange);

  useEffect(() => {
    const editor = view.current!;
    const extensions = [
      editorTheme,
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      lineNumbers(),
      lintGutter(),
      yaml(),
      syntaxHighlighting(colours),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
    ];
    const { scrollTop } = editor.scrollDOM;
    editor.setState(EditorState.create({ doc: source.text, extensions }));
    editor.scrollDOM.scrollTo({ top: scrollTop });
  }, [view, source, label]);

  useEffect(() => {
    const editor = view.current!;
    const diagnostics = error
      ? [{ ...rangeOf(editor.state, error), severity: 'error' as const, message: error.message }]
      : [];
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [view, error, source]);

  const showError = useEffectEvent(() => {
    const editor = view.current!;
    if (!error) return;
    const { from } = rangeOf(editor.state, error);
    editor.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    editor.focus();
  });
  useEffect(() => reveal && showError(), [reveal]);

  return <div ref={parent} data-own-undo className="h-full min-h-0" />;
}
