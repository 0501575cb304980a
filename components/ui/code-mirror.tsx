import { standardKeymap } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, type ReactNode, type RefObject } from 'react';

export interface EditorProps {
  label: string;
  /** Taken when it changes. While the user types, pass the same value: the editor holds the live text. */
  source: { text: string };
  /** Without it, the text is read-only. */
  onChange?(text: string): void;
}

export const editorTheme = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.65' },
  '.cm-content': { caretColor: 'var(--color-ink)', padding: '6px 4px', outline: 'none' },
});

export function useEditorView(): { parent: RefObject<HTMLDivElement | null>; view: RefObject<EditorView | null> } {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  useEffect(() => {
    view.current = new EditorView({ parent: parent.current! });
    return () => view.current?.destroy();
  }, []);
  return { parent, view };
}

/** Draws only the lines in view, so that typing in a very long text stays quick. Undo is the case's, not its own. */
export default function CodeMirror({ label, source, onChange }: EditorProps): ReactNode {
  const { parent, view } = useEditorView();
  const isEditable = onChange !== undefined;
  const changed = useEffectEvent((text: string) => onChange?.(text));

  useEffect(() => {
    const editor = view.current!;
    const extensions = [
      editorTheme,
      EditorView.lineWrapping,
      // Otherwise a carriage return, which is a token, would vanish at the first keystroke.
      EditorState.lineSeparator.of('\n'),
      EditorState.readOnly.of(!isEditable),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      keymap.of([
        { key: 'Enter', run: (target) => (isEditable && target.dispatch(target.state.replaceSelection('\n')), true) },
        ...standardKeymap,
      ]),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
    ];
    const anchor = Math.min(editor.state.selection.main.anchor, source.text.length);
    editor.setState(EditorState.create({ doc: source.text, selection: { anchor }, extensions }));
  }, [view, source, label, isEditable]);

  return <div ref={parent} className="h-full min-h-0" />;
}
